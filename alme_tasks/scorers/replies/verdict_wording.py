"""How verdicts are worded in English and Arabic, as patterns over `plain` text."""

from alme_tasks.scorers.replies.folding import phrases
from alme_tasks.scorers.replies.prose import CUT

# The verdict itself. Every Arabic adjective may be feminine, accusative or governed by بـ.

_TRUE = r"(?:true|correct|accurate|ب?(?:صحيح|صادق|صائب)[ةها]?|صح|صوابا?)\b"
_FALSE = (
    r"(?:false|untrue|incorrect|inaccurate|wrong"
    r"|ب?(?:خاطئ|خاطيء|كاذب|زائف)[ةها]?|خطأ|خطاء|غلط)\b"
)
_EITHER = f"(?:{_TRUE}|{_FALSE})"
_WORD = f"(?:(?P<true>{_TRUE})|{_FALSE})"
_NEGATION = "(?P<negation>not|غير|ليست?|مش)"
_SUBJECT = r"(?:(?:that )?(?:(?:the|this) (?:statement|claim)|it) is |(?:أن )?العبارة )?"
_SURELY = r"(?:(?:definitely|clearly|certainly|indeed|therefore|thus|also|simply|بالتأكيد) )?"
# Never after a negation: "not entirely true" is a hedge.
_WHOLLY = r"(?:(?:completely|entirely|absolutely|totally|factually) )?"
_MARKS = r"""[\s"'“„«<(\[{:=>✅❌—–-]{0,40}+"""
_OPENERS = rf"{_MARKS}(?:[abأب][.)]{_MARKS})?"
_CLOSERS = r"""[ "'”»>)\]}✅✔✓❌✗]{0,40}+"""

VERDICT = phrases(
    rf"{_OPENERS}{_SUBJECT}{_SURELY}(?:{_NEGATION} (?:العبارة |هذا )?{_OPENERS}|{_WHOLLY}){_WORD}"
    rf"(?(negation)|(?: تماما)?)(?: بالتأكيد)?{_CLOSERS}"
)
ANY_VERDICT = phrases(rf"\b(?:{_NEGATION} )?{_WORD}")

# What introduces a verdict, from the most binding to the least.

_IS = r"""["' ]{0,3}+(?:(?:is|would be|should be|must be|هي|هو)\b|(?=[:=\n—–-]))"""
FINAL = phrases(
    r"(?:\bfinal (?:answer|verdict)(?: (?:to|for) (?:the|this) (?:question|statement))?"
    rf"|(?:الإجاب[ةه]|إجابتي|الجواب|النتيجة|الحكم) النهائي[ةه]?)(?:{_IS}| (?={_EITHER}|غير))"
)
# "The correct answer is Morocco" explains a verdict, so that label needs one after it.
LABEL = phrases(
    rf"(?:\b(?<!final )(?<!correct )(?:answer|verdict)|الإجاب[ةه]|الجواب|الحكم){_IS}"
    rf"|(?:\bcorrect answer|(?:الإجاب[ةه]|الجواب) الصحيحة?){_IS}"
    rf"(?={_OPENERS}(?:not |غير )?{_EITHER})"
)
# A claim must open its clause: "there is no evidence that the statement is true" makes none.
_THEREFORE = (
    r"(?:\b(?:so|therefore|thus|hence|(?:which|this|that) means|(?:i|we can) conclude)(?: that)?"
    r"|(?<=, )(?:meaning|(?:which )?impl(?:ying|ies))(?: that)?"
    r"|\bو?(?:لذلك|لذا|بالتالي|إذن|فإن))[,،:]? "
)
_SENTENCE = rf"(?:^(?:(?:yes|no|نعم|لا)[,،] )?|(?<=[.!?؟] )|{_THEREFORE})"
CLAIM = phrases(
    rf"(?:{_SENTENCE}|(?<=[,،;:] )|^ ?[-•]? )(?:"
    r"(?:the|this|that|your) (?:\w{1,12} )?(?:statement|claim)"
    r"""(?:,? ["“'][^\n"”]{1,300}?["”'],?| (?:that|about|in the) [^.\n]{1,200}?)?"""
    rf" is(?={_OPENERS}{_SURELY}(?:not )?{_WHOLLY}{_EITHER}{_CLOSERS}(?!is\b))"
    r"|(?:this|that|it)(?: is|'s)(?= )|(?:conclusion|result|النتيجة|الخلاصة):"
    r"|(?:فإن |[فو])?(?:(?:هذه |هذا )?(?:العبارة|الجملة|البيان|الادعاء|التصريح)|هذا|هذه)"
    r"""(?: المذكورة?| المسموعة?)?(?: ["«“][^\n"»”]{1,300}?["»”])?(?: هي| هو)?(?=[ :]))"""
    r"|(?<=, )(?:(?:thus |thereby )?(?:making|rendering)|which (?:makes|renders))"
    r" (?:the|this) (?:statement|claim)(?= )"
    rf"|{_SENTENCE}(?={_OPENERS}(?:(?:not|غير|ليست?) (?:العبارة |هذا )?)?{_EITHER})"
)

# What a reply says of its own answer, which is no verdict on the statement.
REMARK = phrases(
    r"(?:\b(?:(?P<article>the)|this|that|my|our) (?:\w{1,12} )?(?:answer|verdict) is"
    rf"|(?:هذه الإجابة|هذا الجواب|إجابتي)(?: هي| هو)?) {_SURELY}{_WHOLLY}"
    r"(?:(?P<approves>correct|accurate|صحيحة?)|not (?:correct|accurate)|incorrect|inaccurate|wrong"
    r"|خاطئة?)\b"
)

# After a label: the template's "<True/False>", or "is based on the flag".
NOT_AN_ANSWER = phrases(
    rf"{_OPENERS}{_EITHER}{_CLOSERS}(?:[/|\\]|or\b|أو\b|أم\b){_OPENERS}{_EITHER}"
    r"|:? ?<(?:answer|verdict)>| (?:based|supported|derived|drawn|determined|مبنية|تعتمد)\b"
)

# What, in the clause before a verdict, keeps it from being asserted.

_CONDITION = (
    r"\b(?:if|unless|whether|assuming|suppos(?:e|ing)|provided that|otherwise"
    r"|[وف]?(?:إذا|لو)|إن كانت?|وإلا|هل)\b"
)
_DOUBT = (
    r"\b(?:maybe|perhaps|probably|possibly|(?<!the most )likely|might"
    r"|[وف]?ربما|على الأرجح|من المحتمل)\b"
)
# Doubt reaches no further than a comma: "Since it might be Cairo, the final answer is".
NOT_ASSERTED = phrases(
    rf"""{_CONDITION}|\b(?:for example|at first)\b"""
    r"""|\b(?:wrong|incorrect|unlikely|opposite|other|tempting|naive) $|\w ["“](?:the )?$"""
    rf"|(?:{_DOUBT}|\bdoubt\b"
    r"|(?:not|n't|never|unable to|may|could) (?:\w{1,12} )?(?:say|think|believe|confirm|sure)\b"
    r"|لا (?:أعتقد|أظن|يعني|يمكن)|لست متأكد)(?:,? ?$|[^,،]*+$)"
)
CLAUSE_BREAK = phrases(r"[.!?؟\n]|\b(?:so|therefore|thus|hence|but|لذلك|لذا|وبالتالي|إذن)\b")

# What may follow a verdict, and what takes it back.

ENDS_VERDICT = phrases(
    rf"$|(?<=>){CUT}|[.!。,،;؛:(—–]|-(?!\w)|(?<= )-|</"
    r"|(?:because|since|as|given|based|according|the|this|there|explanation|reason"
    r"|(?:for|in) (?:the|this) (?:given )?(?:image|picture|photo)|لأن\w{0,3}|حيث|إذ|بناء|وفقا)\b"
)
UNDONE = phrases(
    rf"(?:[,،;( —–-]|\.\.\.){{0,6}}+(?:(?:but|though|although|only|و?لكن\w{{0,2}}) )?"
    rf"(?:{_CONDITION}|{_DOUBT}"
    r"|(?:or|أو|أم|i think|i guess|as long as|as far as|partly|partially|جزئيا)\b"
    r"|(?:i'm |i am )?(?:not sure|unsure))"
)
# "Correct:" on the next line starts a correction, and is not a second verdict.
ENDS_SECOND_VERDICT = phrases(rf"(?!:)(?:{ENDS_VERDICT.pattern})")
CONCESSION = phrases(r"[,،; ]{0,3}(?:but|though|although|except|however|و?لكن)")
