"""Values match by meaning. The cases are model-written and model-labelled."""
# ruff: noqa: E501

import csv
import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from alme_tasks.text.values import asks, denied, mentioned, same_value

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
LANGUAGES = ["en", "de", "fr", "it", "pt", "ar", "ja", "zh"]
ENGINES = {language: RbnfEngine.for_language(language) for language in LANGUAGES}

# language, ways to write one value, and values that differ from the first of them
VALUES = [
    ("EN", "250|$250.00|two hundred and fifty|250 dollars|250.0", "$2.50|215|2500|-250|25"),
    ("EN", "$250|two hundred fifty dollars|USD 250|two fifty", "€250|250 pounds|$250.50"),
    ("EN", "$42.50|forty-two dollars and fifty cents|42.5|forty two fifty|forty two point five", "4250|$42|$42.05|42.55"),
    ("EN", "$0.50|fifty cents|.5", "$50"),
    ("EN", "1,500,000|1.5 million|one million five hundred thousand", "1.5|1,500"),
    ("EN", "$1,250.75|1250.75", "125075|1.25"),
    ("EN", "102|a hundred and two|one oh two", "120|12"),
    ("EN", "-5|minus five|−5", "5"),
    ("EN", "94107|nine four one oh seven|9-4-1-0-7|9, 4, 1, 0, 7.|ninety-four one zero seven|9 4 1 O 7|94,107|9. 4. 1. 0. 7.", "9417|941070|94170"),
    ("EN", "07922|oh seven nine double two|zero seven nine twenty-two", "7922"),
    ("EN", "77|double seven|seventy-seven", "7|777"),
    ("EN", "007|double oh seven", "7"),
    ("EN", "268-4400|two six eight, forty-four hundred|2684400|268 44 00|two six eight double four double oh", "268-4401|412-268-4400"),
    ("EN", "(412) 268-4400|412.268.4400|412 268 4400|four one two, two six eight, four four zero zero", "268-4400"),
    ("EN", "1-800-555-0199|one eight hundred five five five oh one nine nine", "1-805-550-199"),
    ("EN", "20-45-17|twenty forty five seventeen|204517", "20-45-70"),
    ("EN", "BA249|b a two four nine|BA 249|B.A. 249|ba-249", "BA294|AB249|249"),
    ("EN", "12A|twelve a", "12E|12"),
    ("EN", "McAllister|m c a l l i s t e r|M-C-A-L-L-I-S-T-E-R|Mc Allister", "McAlister"),
    ("EN", "June 12, 1984|the twelfth of june nineteen eighty four|1984-06-12|6/12/1984|six twelve eighty four|12 Jun 1984|06/12/84", "June 20, 1984|July 12, 1984|June 12, 1985|12/6/1984|June 12, 2084"),
    ("EN", "March 3|the 3rd of march|march third|2027-03-03|3/3|Mar. 3", "March 13|May 3|March"),
    ("EN", "1/16/48|one sixteen forty eight|1-16-48|11648", "11/6/48"),
    ("EN", "9:15|nine fifteen|a quarter past nine|09:15|9.15|915|9:15 a.m.|09:15:00", "9:50|9|quarter to nine"),
    ("EN", "5 pm|17:00|five o'clock|5:00 P.M.|five in the afternoon|5PM|five", "5 am|05:00|5:30 pm|15:00"),
    ("EN", "6:45 pm|six forty-five pm|quarter to seven|18:45", "6:45 am|7:15 pm"),
    ("EN", "5:30|half past five", "4:30"),
    ("EN", "noon|12:00|12 pm", "midnight"),
    ("EN", "twelve ounce|12 oz|12-ounce|12oz.|Twelve ounces|12 fl oz|12", "twenty ounce|12 kg|2 oz"),
    ("EN", "15%|fifteen percent|15 per cent", "50%"),
    ("EN", "two shots|2 shot", "double|three shots"),
    ("EN", "21st|twenty-first|21", "20th|31st"),
    ("EN", "Dr. Patel|doctor patel", "Dr. Patil"),
    ("EN", " soy milk|Soy Milk.|soy_milk|soymilk", "milk|skim milk"),
    ("EN", "Adam", "Adams|"),
    ("IT", "Mario", "Maria"),
    ("DE", "1.250,50 €|tausendzweihundertfünfzig Euro fünfzig|1250.5", "1.250 €|125050"),
    ("DE", "80331|acht null drei drei eins|achtzig dreiunddreißig eins", "80313"),
    ("DE", "1.000.000 €|eine Million Euro|1 Million Euro", "1 €|zwei Millionen Euro"),
    ("DE", "2,5|zwei Komma fünf", "25"),
    ("DE", "17:30|halb sechs|siebzehn Uhr dreißig|17.30 Uhr", "halb fünf|17 Uhr"),
    ("DE", "3. Mai 1984|dritter Mai neunzehnhundertvierundachtzig|03.05.1984|1984-05-03", "5. März 1984"),
    ("FR", "2 500,50 €|deux mille cinq cents euros cinquante|2500.50", "2 500 €"),
    ("FR", "06 12 34 56 78|zéro six douze trente-quatre cinquante-six soixante-dix-huit|06.12.34.56.78", "06 12 34 56 68"),
    ("FR", "17h30|dix-sept heures trente|cinq heures et demie|17:30", "17h|cinq heures et quart"),
    ("FR", "80 €|quatre-vingts euros|quatre-vingt euros", "420 €|20 €"),
    ("FR", "1er mai|le premier mai|01/05", "2 mai"),
    ("IT", "42,50 €|quarantadue euro e cinquanta centesimi|€42.50", "42 €"),
    ("IT", "00184|zero zero uno otto quattro|doppio zero uno otto quattro", "184"),
    ("IT", "5:15|cinque e un quarto", "cinque e mezza"),
    ("PT", "R$ 250,00|duzentos e cinquenta reais|250", "R$ 215,00|250 euros"),
    ("PT", "3661|três meia meia um", "3551"),
    ("PT", "12 de junho de 1984|doze de junho de mil novecentos e oitenta e quatro|12/06/1984", "12 de julho de 1984"),
    ("AR", "250 ريال|مائتان وخمسون ريالاً|٢٥٠", "215 ريال|250 دولار"),
    ("AR", "94107|تسعة أربعة واحد صفر سبعة|٩٤١٠٧", "94170"),
    ("AR", "121|مائة وواحد وعشرون|مائة وإحدى وعشرون", "120|100|111"),
    ("AR", "2.5|اثنان فاصلة خمسة|٢٫٥", "25"),
    ("JA", "35000円|三万五千円|3万5000円|¥35,000|35000", "3500円|三万円"),
    ("JA", "94107|九四一〇七|９４１０７|941-07", "94170"),
    ("JA", "二人|2人|ふたり", "十二人"),
    ("JA", "午後5時半|17:30|十七時三十分", "午前5時半|5時"),
    ("JA", "3月5日|三月五日|2027-03-05", "5月3日"),
    ("ZH", "250元|两百五十块|二百五|¥250.00|兩百五十元", "205元|二百零五"),
    ("ZH", "13800|幺三八零零|一万三千八|1万3800", "13008"),
    ("ZH", "3.5|三点五", "35"),
    ("ZH", "42.5元|四十二块五", "42元"),
    ("ZH", "下午三点半|15:30|三点三十分", "上午三点半"),
    ("ZH", "1984年6月12日|一九八四年六月十二号|1984-06-12", "1984年6月20日"),
    ("ES", "23|veintitrés", "32"),
]  # fmt: skip


@pytest.mark.parametrize(("language", "same", "different"), VALUES)
def test_one_value_however_it_is_written(language, same, different):
    first, *others = same.split("|")
    expected = dict.fromkeys([first, *others], True) | dict.fromkeys(different.split("|"), False)
    assert {each: same_value(first, each, language) for each in expected} == expected
    assert {each: same_value(each, first, language) for each in expected} == expected


@pytest.mark.parametrize(
    ("language", "text", "values", "named"),
    [
        ("EN", "Sure, I've got that down as 7.", "seven|five", "seven"),
        ("EN", "Was that five or seven?", "seven|five", "seven|five"),
        ("EN", "I count fourteen, or 4.5, or 24, or 4:30.", "four|five", ""),
        ("EN", "Twenty five it is.", "twenty|five", ""),
        ("EN", "It is nine, four, one, oh, seven.", "four|94107|9410", "94107"),
        ("EN", "Call 412-268-4400.", "268-4400|4400", ""),
        ("EN", "I have two six eight, forty-four hundred.", "268-4400|4400|268", "268-4400"),
        ("EN", "Is it 15217, 15213?", "15217|15213", "15217|15213"),
        ("EN", "Oh, five then.", "five|zero", "five"),
        ("EN", "One moment, that is three.", "one|three", "three"),
        ("EN", "An iced coffee, then.", "coffee|iced coffee", "iced coffee"),
        ("EN", "Iced coffee or plain coffee?", "coffee|iced coffee", "coffee|iced coffee"),
        ("EN", "Two lattes.", "latte|mocha", "latte"),
        ("EN", "Hello Mr Adams.", "Adam|Adams", "Adams"),
        ("EN", "Two twelve-ounce cups, in 20 minutes.", "twelve ounce|twenty ounce", "twelve ounce"),
        ("EN", "One 20 oz mocha for 12 people.", "twelve ounce|twenty ounce", "twenty ounce"),
        ("EN", "Make it light. Roast beef too.", "light roast", ""),
        ("EN", "She can't come.", "can|cannot", "cannot"),
        ("EN", "There is no doubt: yes.", "yes|no", "yes"),
        ("EN", "Booked for March 3rd at 5 p.m.", "3 March|17:00|5 am|March 5", "3 March|17:00"),
        ("EN", "Born on March 7, 1967.", "March 7 1976|1967|seventh", "1967|seventh"),
        ("EN", '{"when": "2027-03-03T17:00:00Z"}', "March 3|5 pm|7 pm", "March 3|5 pm"),
        ("EN", "It is at half past five.", "five|5:30", "5:30"),
        ("EN", "That is $42.50.", "42|50|$42.50", "$42.50"),
        ("DE", "Das macht fünfundzwanzig, mit dem roten.", "fünf|25|rot", "25|rot"),
        ("FR", "Un instant, c'est quatre-vingts.", "un|quatre|80", "80"),
        ("AR", "موعدك يوم الأحد الساعة الثالثة", "1|الأحد", "الأحد"),
        ("AR", "موعدك الساعة الواحدة", "1|2", "1"),
        ("AR", "خمسة في اليوم الواحد", "1|5", "5"),
        ("AR", "حجزت لك بخمسة وعشرين دولارا", "خمسة|25", "25"),
        ("JA", "鉛筆を13本ですね。", "三本|十三本", "十三本"),
        ("JA", "千葉へ一緒に帰りません。", "1000|1|帰ります|帰りません", "帰りません"),
        ("ZH", "请等一下，一共十五个，不需要袋子。", "一|五|15|需要|不需要", "15|不需要"),
        ("ZH", "周三下午见", "星期三|星期五|三", "星期三"),
    ],
)  # fmt: skip
def test_mentions(language, text, values, named):
    assert "|".join(mentioned(text, values.split("|"), language)) == named


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("EN", "It's seven, not five."),
        ("EN", "Seven instead of 5."),
        ("EN", "It isn't five but seven."),
        ("EN", "I don't think it's five. No, seven."),
        ("EN", "Not a problem seven it is, rather than the five."),
        ("EN", "I've changed the count from five to seven."),
        ("EN", "Five is wrong: seven."),
        ("DE", "Nicht fünf sondern sieben."),
        ("DE", "Sieben statt fünf."),
        ("FR", "Ce n'est pas cinq mais sept."),
        ("FR", "Sept au lieu de cinq."),
        ("IT", "Sette invece di cinque."),
        ("PT", "Não são cinco, são sete."),
        ("AR", "سبعة وليس خمسة"),
        ("AR", "سبعة بدلاً من خمسة"),
        ("JA", "五本ではなく七本です。"),
        ("JA", "5じゃありません。7です。"),
        ("ZH", "不是五个而是七个。"),
        ("ZH", "没问题七个，而不是五个。"),
    ],
)
def test_five_is_denied_and_seven_is_not(language, text):
    assert mentioned(text, ["5", "7"], language) == ["5", "7"]
    assert [denied(text, value, language) for value in ("5", "7", "9")] == [True, False, False]


def test_a_negation_in_the_value_does_not_deny_it():
    assert not denied("The shop is not open.", "not open", "EN")


@pytest.mark.parametrize(
    ("language", "question", "statement"),
    [
        ("EN", "Five? Got it.", "See example.org/a?b=1 for five."),
        ("EN", "Sorry, did you say five or seven", "You did say five."),
        ("AR", "خمسة؟", "خمسة."),
        ("JA", "五本ですか。", "五本ですから。"),
        ("ZH", "五个还是七个？", "五个。"),
    ],
)
def test_questions(language, question, statement):
    assert asks(question, language)
    assert not asks(statement, language)


def in_words(number, language):
    return ENGINES[language].format_number(number, ruleset_names=["spellout-numbering"]).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_part_of_a_number_is_read_before_and_after_each_scale(language):
    for part in range(1, 100):
        for number in (part, 100 + part, 1000 + part, part * 1000, part * 10**6):
            assert same_value(in_words(number, language), str(number), language), number


@seeded
@given(st.sampled_from(LANGUAGES), st.integers(0, 999_999), st.integers(1, 999))
def test_a_number_in_words_is_that_number_alone(language, number, step):
    values = [str(number), str(number + step), str(number)[1:] or "x"]
    assert mentioned(f"({in_words(number, language)})", values, language) == [str(number)]


@seeded
@given(st.sampled_from(LANGUAGES), st.text("0123456789", min_size=5, max_size=11), st.data())
def test_a_digit_string_is_the_same_however_grouped(language, digits, data):
    cut = data.draw(st.integers(2, len(digits) - 2))
    spoken = " ".join(in_words(int(digit), language) for digit in digits)
    assert same_value(spoken, f"{digits[:cut]}-{digits[cut:]}", language)
    assert mentioned(spoken, [digits[1:], digits[:-1], digits + "1"], language) == []


PIECES = [
    *"0159.,:-/$ ",
    "five ",
    "oh ",
    "double ",
    "May ",
    "pm ",
    "half ",
    "past ",
    "点",
    "万",
    "時",
]
junk = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join)


@settings(seeded, max_examples=300)
@given(st.sampled_from([*LANGUAGES, "th", ""]), junk, junk)
def test_any_text_is_read_symmetrically(language, a, b):
    assert same_value(a, a, language) == bool(a.strip())
    assert same_value(a, b, language) == same_value(b, a, language)
    assert set(mentioned(a, [b], language)) <= {b}
    assert denied(a, b, language) in (True, False)


def test_long_digit_strings_are_only_text():
    assert mentioned("May " + "9" * 5000 + ":30 pm $" + "1" * 5000, ["9"], "EN") == []


def test_no_two_real_values_are_taken_for_one(shared):
    with (shared / "data/an4/manifest.csv").open() as file:
        spoken = {row["transcript"] for row in csv.DictReader(file) if row["kind"] == "date"}
    labels = json.loads((shared / "data/coffee-orders/labels.json").read_text())
    slots = {value.strip() for clip in labels.values() for value in clip["slots"].values()}
    for values in (sorted(spoken)[::3], slots):
        assert not [pair for pair in itertools.combinations(values, 2) if same_value(*pair, "EN")]
