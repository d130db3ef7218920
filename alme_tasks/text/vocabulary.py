"""Each language's words for amounts, dates, times and denials."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Role(StrEnum):
    """What a token may be in a value. One character each, so that a pattern can match a row."""

    WORD = "w"
    NUMBER = "N"
    ORDINAL = "O"
    DECIMAL = "D"
    MONTH = "M"
    YEAR_MARK = "y"
    MONTH_MARK = "m"
    DAY_MARK = "d"
    CURRENCY = "C"
    CENTS = "c"
    UNIT = "U"
    POINT = "p"
    MINUS = "n"
    HOUR = "H"
    MINUTE = "i"
    AM = "A"
    PM = "P"
    HALF = "h"
    QUARTER = "q"
    PAST = "a"
    TO = "b"
    AND = "e"
    FILLER = "f"
    ZERO = "o"
    REPEAT = "r"
    PAUSE = ","
    STOP = "!"
    DASH = "-"
    SLASH = "/"
    COLON = ":"


@dataclass(frozen=True)
class Vocabulary:
    """One language's words. The default knows digits and signs alone.

    Attributes:
        roles: Words by role. Spaces part meanings, and `|` the spellings of one meaning, of which
            the first names it. Months are in order, and so are "double" and "triple".
        rewrites: Patterns over folded text, and their replacements.
        idioms: A pattern for phrases in which a number word is no number.
        ordinal_suffix: A pattern for what makes digits an ordinal.
        decimal_comma: Whether `1.500` is fifteen hundred.
        date_order: The usual order of day, month and year in digits.
        denial_before: A pattern for the words of a clause that rule out the value after them.
        denial_after: Likewise for the value before them.
        doubt: A pattern for a word after which the rest of a clause is not so, or not yet.
        either: A pattern for "or", over text that is not folded.
        question: A pattern for a question that lacks its mark.
    """

    roles: Mapping[Role, str] = field(default_factory=dict)
    rewrites: tuple[tuple[str, str], ...] = ()
    idioms: str = "(?!)"
    ordinal_suffix: str = "(?!)"
    decimal_comma: bool = False
    date_order: str = "dmy"
    denial_before: str = "(?!)"
    denial_after: str = "(?!)"
    doubt: str = "(?!)"
    either: str = "(?!)"
    question: str = "(?!)"


SHARED_ROLES = {
    Role.CURRENCY: "$|usd|dollar|dollars|dollaro|dollari|dólar|dólares|buck|bucks|دولار|ドル|美元 "
    "€|eur|euro|euros|يورو|ユーロ|欧元 brl|real|reais "
    "£|gbp|pound|pounds|quid|lb|lbs|pfund|sterline|libras|جنيه|ポンド|英镑 "
    "¥|jpy|cny|rmb|yen|yuan|円|日元|元|块|块钱 chf|franc|francs|franken ₹|inr|rupee|rupees "
    "ريال درهم|دراهم دينار|دنانير",
    Role.CENTS: "cent|cents|¢|pence|centime|centimes|centavo|centavos|cêntimos|سنت",
    Role.UNIT: "ounce|ounces|oz|unze|unzen|onça|onças|オンス|盎司 "
    "%|٪|percent|prozent|pourcent|percento|porcento|パーセント "
    "kg|kilo|kilos|kilogram|kilograms|kilogramm|kilogrammes|chili|quilos|كيلوغرام|公斤|千克 "
    "g|gram|grams|gramm|grammes|grammi|gramas|غرام|グラム|克 "
    "mg|milligram|milligrams|milligramm|milligrammes|milligrammi|miligramas|毫克 "
    "ml|milliliter|milliliters|millilitre|millilitres|millilitri|mililitros|毫升 "
    "km|kilometer|kilometers|kilometre|kilometres|chilometri|quilômetros|كيلومتر|公里 "
    "cm|centimeter|centimeters|centimetre|centimetres|zentimeter|centimetri|centímetros|厘米",
    Role.MINUTE: "min|mins|minute|minutes|minuten|minuti|minutos|دقيقة|دقائق|分",
}

# These answer a question only where they end a clause: "no doubt" is not the answer "no".
YES_AND_NO = "yes no ja nein oui non sì sim não نعم لا はい いいえ 是 不是 有 没有 对 不对"

TURNS_ROUND = r"(?:but|and|so|sondern|aber|mais|ma|mas|بل|لكن|ولكن|而|但)\b"
# Up to three more words, unless one of them turns the sentence round.
_NEAR = rf"(?: (?!{TURNS_ROUND})\S+){{0,3}}"

VOCABULARIES = {
    "en": Vocabulary(
        roles={
            Role.MONTH: "january|jan february|feb march|mar april|apr may june|jun july|jul "
            "august|aug september|sep|sept october|oct november|nov december|dec",
            Role.POINT: "point",
            Role.MINUS: "minus|negative",
            Role.HOUR: "oclock",
            Role.AM: "am morning",
            Role.PM: "pm afternoon evening night tonight",
            Role.HALF: "half",
            Role.QUARTER: "quarter",
            Role.PAST: "past after",
            Role.TO: "to",
            Role.AND: "and",
            Role.FILLER: "of the in at",
            Role.ZERO: "oh o nought",
            Role.REPEAT: "double triple|treble",
            Role.DASH: "dash|hyphen",
        },
        rewrites=(
            (r"\bo['’ ]?clock\b", "oclock"),
            (r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m"),
            (r"\ba (?=hundred|thousand|million|billion)", "one "),
            (r"\ba (?=quarter (?:past|after|to)\b)", ""),
            (r"\b(?:12 |twelve )?(?:noon|midday)\b", "12 pm"),
            (r"\b(?:12 |twelve )?midnight\b", "12 am"),
            (r"\bper cent\b", "percent"),
            (r"\b(?:fl\.?|fluid) ?(?=oz|ounce)", ""),
            (r"\bdr\b\.?", "doctor"),
            (r"\bst\b", "street"),
            (r"\bave\b", "avenue"),
            (r"\brd\b", "road"),
            # One word, so that it does not name "large".
            (r"\b(?:extra|x)[ _-](?=(?:large|small)\b)", "extra"),
            (r"\b(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.(?= \d)", r"\1"),
            (r"'s\b", ""),
            ("&", " and "),
        ),
        idioms=r"(?:one|a) (?:moment|sec|more thing)|(?:just|wait) (?:one|a) second|no[ -]one"
        r"|have a (?:good|great|nice) one"
        r"|(?:this|that|which|the (?:right|correct|other)) one(?![ -](?:hundred|thousand))",
        ordinal_suffix="st|nd|rd|th",
        date_order="mdy",
        denial_before=rf"(?:not(?! (?:only|just|a problem|worry|forget|sure)\b)|never){_NEAR}"
        r"|(?:no|neither|nor|without|except|no longer|instead of|rather than|other than"
        r"|as opposed to|in place of)(?: (?:the|a|an|on|at|in|for|your|usual|previous))*"
        r"|(?:chang|updat|correct|mov|switch|reschedul)(?:ed|e|ing)?(?: \S+){0,4} from"
        r"(?: (?:the|a|an|your|usual))*",
        doubt=r"not(?! (?:a problem|worry)\b)|never|unable|impossible|if|unless",
        denial_after=r"(?:is|was|are|were) (?:wrong|incorrect|a mistake"
        r"|not (?:right|correct|it|what|the (?:answer|right|correct)|said|mentioned|heard))",
        question=r"(?:^|[.!,] )(?:(?:did|do|could|can|would) you|(?:is|was) (?:it|that)"
        r"|which (?:one|is)|should i)\b|\bplease (?:confirm|clarify) (?:which|whether|if)\b",
    ),
    "de": Vocabulary(
        roles={
            Role.MONTH: "januar|jänner februar märz april mai juni juli august september oktober "
            "november dezember",
            Role.POINT: "komma",
            Role.MINUS: "minus",
            Role.HOUR: "uhr",
            Role.AM: "morgens vormittags früh",
            Role.PM: "nachmittags abends",
            Role.HALF: "halb",
            Role.QUARTER: "viertel",
            Role.PAST: "nach",
            Role.TO: "vor",
            Role.AND: "und",
            Role.REPEAT: "doppel",
        },
        rewrites=(
            (r"(?<=\b\d\d?)\. ?(?=jan|jae|feb|mae|apr|mai|ju[nl]|aug|sep|okt|nov|dez)", " "),
        ),
        idioms=r"einen (?:moment|augenblick)|eine sekunde",
        decimal_comma=True,
        denial_before=rf"(?:nicht(?! (?:nur|sicher)\b)|nie){_NEAR}"
        r"|(?:kein\w*|weder|ohne|statt|anstatt|anstelle)(?: (?:von|de[rmns]|am|um))*",
        denial_after=r"(?:ist|war) (?:falsch|nicht (?:richtig|korrekt))|stimmt nicht|nicht$",
        doubt="nicht|nie|wenn|falls",
        either=r"\boder\b",
    ),
    "fr": Vocabulary(
        roles={
            Role.MONTH: "janvier février mars avril mai juin juillet août septembre octobre "
            "novembre décembre",
            Role.POINT: "virgule",
            Role.HOUR: "heure|heures|h",
            Role.AM: "matin",
            Role.PM: "après-midi soir",
            Role.HALF: "demie|demi",
            Role.QUARTER: "quart",
            Role.TO: "moins",
            Role.AND: "et",
            Role.FILLER: "du de l le",
            Role.REPEAT: "double triple",
        },
        rewrites=((r"\bpour cent\b", "pourcent"),),
        idioms=r"un (?:instant|moment|peu)|une seconde",
        ordinal_suffix="e?re|er|i?eme|e",
        decimal_comma=True,
        denial_before=rf"(?:pas(?! (?:de (?:probleme|souci)|seulement|sur)\b)|jamais){_NEAR}"
        r"|(?:ni|non|sans|au lieu (?:de|du|d)|plutot (?:que|qu))(?: (?:le|la|les|l|a))*",
        denial_after=r"est (?:faux|incorrect)|ne est pas (?:correct|bon|exact)",
        doubt=r"pas(?! de (?:probleme|souci)\b)|jamais|impossible|si",
        either=r"\bou\b",
        question=r"\best-ce qu",
    ),
    "it": Vocabulary(
        roles={
            Role.MONTH: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre "
            "ottobre novembre dicembre",
            Role.POINT: "virgola",
            Role.AM: "mattina|mattino",
            Role.PM: "pomeriggio sera",
            Role.HALF: "mezza|mezzo",
            Role.QUARTER: "quarto",
            Role.TO: "meno",
            Role.AND: "e",
            Role.FILLER: "di del della",
            Role.REPEAT: "doppio triplo",
        },
        rewrites=(
            (r"\bper cento\b", "percento"),
            (r"\bcentesimi\b", "cents"),
            (r"(?<=\b(?:e|meno) )un (?=quarto)", ""),
        ),
        idioms=r"un (?:attimo|momento|secondo|po)",
        ordinal_suffix="[oa°]",
        decimal_comma=True,
        denial_before=rf"(?:non(?! (?:solo|c e problema)\b)|mai){_NEAR}"
        r"|(?:senza|anziche|invece (?:di|del\w*|che))(?: (?:il|lo|la|l|le|alle))*",
        denial_after=r"e (?:sbagliat|errat)[oa]|non e (?:corrett|giust)[oa]",
        doubt=r"non(?! c e problema\b)|mai|impossibile|se",
        either=r"\b(?:o|oppure)\b",
    ),
    "pt": Vocabulary(
        roles={
            Role.MONTH: "janeiro fevereiro março abril maio junho julho agosto setembro outubro "
            "novembro dezembro",
            Role.POINT: "vírgula",
            Role.HOUR: "hora|horas|h",
            Role.AM: "manhã",
            Role.PM: "tarde noite",
            Role.HALF: "meia",
            Role.AND: "e",
            Role.FILLER: "de da do",
        },
        rewrites=((r"\bpor cento\b", "porcento"), (r"\br\$", "brl ")),
        idioms=r"um (?:momento|instante|segundo|pouco)",
        ordinal_suffix="[oa°]",
        decimal_comma=True,
        denial_before=rf"(?:nao(?! (?:so|ha problema|se preocupe)\b)|nunca){_NEAR}"
        r"|(?:nem|sem|(?:em vez|ao inves|no lugar) d[eoa]s?)(?: [oa]s?)?",
        denial_after=r"esta (?:errad|incorret)[oa]|nao esta (?:cert|corret)[oa]",
        doubt=r"nao(?! (?:ha problema|se preocupe)\b)|nunca|impossivel",
        either=r"\bou\b",
    ),
    "ar": Vocabulary(
        roles={
            Role.MONTH: "يناير فبراير|شباط مارس|آذار أبريل|نيسان مايو|أيار يونيو|حزيران "
            "يوليو|تموز أغسطس|آب سبتمبر|أيلول أكتوبر نوفمبر ديسمبر",
            Role.POINT: "فاصلة|فاصل",
            Role.MINUS: "سالب",
            Role.AM: "صباحا",
            Role.PM: "مساء ظهرا عصرا",
            Role.HALF: "والنصف|ونصف",
            Role.QUARTER: "والربع|وربع",
            Role.AND: "و",
            Role.FILLER: "من عام سنة",
        },
        rewrites=(("٫", "."), ("٬", ""), (r"\b(?:في |ب)الم[اي]{1,2}ه\b", "%")),
        idioms=r"لا احد|(?:اليوم|الشخص|للشخص|الليله|لليله) الواحده?",
        denial_before=rf"(?:لا(?! (?:مشكله|باس|تقلق)\b)|لم|لن|ليست?|مش){_NEAR}"
        r"|بدلا (?:من|عن)|بدل|بدون|غير",
        denial_after=r"خطا|غير صحيح",
        doubt=r"لا(?! (?:مشكله|باس|تقلق)\b)|لم|لن|اذا",
        either=r"\b(?:أو|او|أم)\b",
        question=r"\bهل\b",
    ),
    "ja": Vocabulary(
        roles={
            Role.YEAR_MARK: "年",
            Role.MONTH_MARK: "月",
            Role.DAY_MARK: "日",
            Role.POINT: "点",
            Role.MINUS: "マイナス",
            Role.HOUR: "時",
            Role.AM: "午前 朝",
            Role.PM: "午後 夕方 夜",
            Role.HALF: "半",
            Role.FILLER: "の",
        },
        rewrites=(
            ("ゼロ|〇", "零"),
            (r"(?<=[\d零一二三四五六七八九])[のー](?=[\d零一二三四五六七八九]{3})", "-"),
        ),
        date_order="ymd",
        denial_after=r"(?:\S+ )?(?:(?:だ|で)(?: [はも])? (?:無い|ない|有る ます ず)|の 代わり"
        r"|は 間違い)",
        either="または|それとも",
        question=r"(?:ます|です|ません|でしょう|ました|でした)か(?![らも])",
    ),
    "zh": Vocabulary(
        roles={
            Role.YEAR_MARK: "年",
            Role.MONTH_MARK: "月",
            Role.DAY_MARK: "日|号",
            Role.MINUS: "负|零下",
            Role.HOUR: "点|点钟|时",
            Role.AM: "上午 早上 凌晨",
            Role.PM: "下午 晚上",
            Role.HALF: "半",
        },
        rewrites=(
            ("幺", "一"),
            # The last unit goes unsaid: 二百五 is 250.
            (r"(?<=百[一二三四五六七八九])(?![十百千万亿])", "十"),
            (r"(?<=千[一二三四五六七八九])(?![十百千万亿])", "百"),
            (r"(?<=万[一二三四五六七八九])(?![十百千万亿])", "千"),
            (r"百分之([\d.零一二三四五六七八九十百点]{1,12})", r"\1%"),
            (r"(?<=[块元])([一二三四五六七八九\d])(?:[毛角]|(?![\d\w]))", r"\1十"),
        ),
        idioms="(?<![十期])一(?:起|般|共|些|直|定|样|切|下(?!午))|星期[一二三四五六天]",
        date_order="ymd",
        denial_before=r"[不没非](?! (?:问 题|关 系|错|客 气|好 意 思|常|过))(?: [^而\s]+){0,2}",
        denial_after=r"不 对|是 错",
        doubt="不 能|不 可 以|[无没] 法|如 果",
        either="还是|或者?",
        question="吗|请问|是不是",
    ),
}
