"""Choices given in sentences, each kind with its traps. The replies are model-labelled."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alme_tasks.scorers.replies import read_choice, read_verdict

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

# {a} is the choice to be read and {b} the other. Each form is tried both ways round.
STATED = [
    "<answer>The answer is {a}.</answer>",
    "<answer>\nA number is spoken. So the answer is {a}.\n</answer>",
    "The most probable answer is {a}.",
    "It is noisy. Thus, the best choice is '{a}'.",
    "Because the speaker says it twice, the answer is {a}.",
    "Since the transcript says {a}, the answer is {a}.",
    "The number of chairs is: {a}",
    "From what I hear, the count is:\n\n**{a}**",
    "My guess is: {a}",
    '{{"chairs": "{a}"}}',
    '```json\n{{"Number of chairs": "{a}"}}\n```',
    '{{\n "rationale": "It is not {b}.\n "answer": "{a}"\n}}',
    "(b) {a}",
    "Answer: A) {a}",
    "Answer: {a}\nThe transcript says {b}.",
    "Answer: {a}\nThe audio lasts {b} seconds, and I do not hear {b}.",
    '{{"selected_option": "{a}"}}',
]
MENTIONED = [
    "The caller counts {a} chairs.",
    "The word that I hear is '{a}'.",
    "Probably {a}.",
    "I can hear it well. The caller says {a}, without a doubt.",
    "The transcript says {a}.",
    "I hear {a}.\nConfidence: 5",
    "It is either {a} or {b}. The vowel is clear. Therefore, the caller says {a}.",
    "I hear {a}. The answer is B.",
    '{{"answer": "{a} chairs", "rationale": "not {b}"}}',
    "The clip is {b} seconds long. The caller says {a}.",
]
NEITHER = [
    "The least likely answer is {a}.",
    "The second most likely answer is {a}.",
    "The most likely answer is {a}, but it could be {b}.",
    "The most likely answer is not {a}.",
    "The wrong answer is: {a}",
    "If the text is right, the number is: {a}",
    "The number that I do not hear is: {a}",
    "I doubt that the number is: {a}",
    "The first option is: {a}",
    "The options are: {a}",
    "The options are ten, {a} and twelve. Let me listen.",
    "The number is: {a}\nNo wait, {b}.",
    "Since the transcript says {a}, the answer is {a}. But I hear {b}.",
    *(f'{{{{"{key}": "{{a}}"}}}}' for key in ("transcript", "written", "not", "maybe", "choices")),
    '{{"{b}": "{a}"}}',
    "(A) {a}\n(B) {b}",
    "A. {a} or {b}",
    "It is not {a}.",
    "{a} is not what I hear.",
    "I hear {a}, not {b}.",
    "Is it {a}?",
    "It is {a} or six.",
    "More than {a}.",
    "Anything but {a}.",
    "Between two and {a}.",
    "I cannot tell, so {a} is as good as any.",
    "I hear {a}. Actually, no.",
    "It reads {a}. That is wrong.",
    "The transcript says {a}, but I hear something else.",
    "I count thirteen, or twenty-{a}.",
    '{{"answer": "unknown", "rationale": "{a}"}}',
    "Step 3: listen. I hear four.",
    "4. Listen.\n5. Count.",
    "The answer is {a}.\nThe audio, however, clearly says {b}.",
    "Answer: {a}\nScratch that, {b}.",
    "I hear {b}. Here is what was written down.\n{a}",
    "I hear {b}. Therefore, we drop {a}.",
    "It is {b}. Also, the transcript says {a}.",
    "It is {b}. So, {a} must be a typo.",
    "My first guess was: {a}",
    '{{"misheard": "{a}"}}',
    "Up to {a}.",
    "It differs from {a}.",
    "Neither. {a} is too many.",
]


def readings(form, match):
    pairs = (("three", "five"), ("five", "three"))
    return [
        read_choice(form.format(a=a, b=b), ["three", "five"], match=match).answer for a, b in pairs
    ]


@pytest.mark.parametrize("form", STATED)
def test_a_stated_answer_is_read_by_both_rules(form):
    assert readings(form, "tolerant") == readings(form, "mention") == ["three", "five"]


@pytest.mark.parametrize("form", MENTIONED)
def test_a_plain_sentence_is_read_only_as_a_mention(form):
    assert readings(form, "tolerant") == [None, None]
    assert readings(form, "mention") == ["three", "five"]


@pytest.mark.parametrize("form", NEITHER)
def test_a_trap_is_read_by_neither_rule(form):
    assert readings(form, "tolerant") == readings(form, "mention") == [None, None]


@pytest.mark.parametrize(
    ("reply", "choices", "answer"),
    [
        ("3", ["3.0", "5.0"], "3.0"),
        ('{"answer": 2.50}', ["2.5", "25"], "2.5"),
        ("3,0", ["3", "30"], "3"),
        ("30", ["3.0", "5"], None),
        ("10", ["100.0", "1.0"], None),
        ("1", ["1.000", "2"], None),
        ("3", ["3.0", "3.00"], None),
    ],
)
def test_zeros_after_the_point_change_no_number(reply, choices, answer):
    assert read_choice(reply, choices).answer == answer


@pytest.mark.parametrize(
    ("language", "choices", "affirms", "denies"),
    [
        ("EN", ["five", "three"], "I hear 5 chairs.", "I don't hear 5 chairs."),
        ("EN", ["open", "not open"], "It is open.", "It is not really open."),
        ("EN", ["not open", "open"], "It isn't open.", "It is never open."),
        ("EN", ["cannot", "can"], "She can't come.", "I can hear the speaker."),
        ("EN", ["iced tea", "tea"], "An iced tea.", "Iced tea or plain tea."),
        ("DE", ["fünf", "drei"], "Er sagt 5.", "Fünf ist es nicht."),
        ("DE", ["fünf", "drei"], "The speaker says 'fünf'.", "He does not say 'fünf'."),
        ("DE", ["kommt", "kommt nicht"], "Er kommt heute.", "Er kommt heute nicht."),
        ("FR", ["cinq", "trois"], "Il dit cinq.", "Il ne dit pas cinq."),
        ("IT", ["cinque", "tre"], "Dice 5.", "Non dice cinque."),
        ("PT", ["sábado", "domingo"], "Chega no sábado.", "Não chega no sábado."),
        ("AR", ["خمسة", "ثلاثة"], "قال خمسة", "لم يقل خمسة"),
        ("JA", ["五本", "三本"], "話者は5本と言っています。", "五本とは言っていません。"),
        ("ZH", ["五个", "三个"], "说话人说的是5个。", "说话人没有说五个。"),
    ],
)
def test_a_mention_is_by_meaning_in_the_rows_language(language, choices, affirms, denies):
    read = [
        read_choice(reply, choices, match="mention", language=language).answer
        for reply in (affirms, denies)
    ]
    assert read == [choices[0], None]


# language, the choices, and replies that name the first but do not give it
@pytest.mark.parametrize(
    ("language", "choices", "replies"),
    [
        ("EN", "yes no", "Yes, I understand the task."),
        ("EN", "Monday Friday", "The day after Monday."),
        ("DE", "ein zwei", "Ich höre ein Rauschen."),
        ("DE", "fünf drei", "Die unwahrscheinlichste Antwort ist: fünf|Alles außer fünf."),
        ("DE", "fünf drei", "Antwort: fünf\nNein, drei.|Ich höre drei. Daher scheidet fünf aus."),
        ("FR", "cinq trois", "La réponse la moins probable est : cinq|Au moins cinq."),
        ("FR", "cinq trois", "L'autre option est : cinq|Si le texte est juste, c'est cinq."),
        ("IT", "cinque tre", "La risposta meno probabile è: cinque|Cinque o sei.|Almeno cinque."),
        ("PT", "cinco três", "A resposta menos provável é: cinco|Resposta: cinco\nEspere, três."),
        ("AR", "خمسة ثلاثة", "الإجابة الأقل احتمالا هي: خمسة|الإجابة: خمسة\nلا، بل ثلاثة"),
        ("JA", "五本 三本", "最も可能性が低い答えは：五本|五本以外です。|正しければ五本です。"),
        ("ZH", "五个 三个", "最不可能的答案是：五个|答案：五个\n等等，是三个。|至少五个。"),
    ],
)
def test_traps_in_each_language(language, choices, replies):
    for reply in replies.split("|"):
        for match in ("tolerant", "mention"):
            assert read_choice(reply, choices.split(), match=match, language=language).reason, reply


@pytest.mark.parametrize(
    ("reply", "choices"),
    [
        ("Die wahrscheinlichste Antwort ist: fünf", "fünf drei"),
        ("La réponse la plus probable est : cinq", "cinq trois"),
        ("Answer: cannot\nI can hear it well.", "cannot can"),
    ],
)
def test_the_likeliest_answer_and_a_passing_word_are_no_traps(reply, choices):
    assert read_choice(reply, choices.split()).answer == choices.split()[0]


def test_a_sentence_that_was_cut_off_is_no_mention():
    reading = read_choice("She can", ["can", "cannot"], match="mention", cut_off=True)
    assert reading.reason == "cut_off"


@pytest.mark.parametrize(
    ("form", "is_read"),
    [
        ("{a}. This answer is correct because the door is blue.", True),
        ("The claim is {a}. My verdict is accurate.", True),
        ("{a}. This answer is incorrect.", False),
        ("This answer is correct.", False),
        ("(A) {a}", True),
        ("The answer is B. {a}", True),
        ("(A) {a}\n(B) {b}", False),
        ("The most likely answer is {a}.", True),
        ("The least likely answer is {a}.", False),
        ("The door is blue, meaning that the claim is {a}.", True),
        ("The door is blue, making the statement {a}.", True),
        ("If it is blue, meaning the claim is {a}, we are done.", False),
        ('{{\n "reasoning": "It is not {b}.\n "answer": "{a}"\n}}', True),
    ],
)
def test_verdicts_in_sentences(form, is_read):
    read = [read_verdict(form.format(a=each, b=not each)).answer for each in (True, False)]
    assert read == ([True, False] if is_read else [None, None])


forms = st.lists(st.sampled_from(STATED + MENTIONED + NEITHER), min_size=1, max_size=3)
replies = st.builds(str.join, st.sampled_from([" ", "\n"]), forms)


@seeded
@given(replies, st.booleans())
def test_mention_only_widens_and_favours_no_choice(form, cut_off):
    def read(a, b, choices, match):
        return read_choice(form.format(a=a, b=b), choices, match=match, cut_off=cut_off).answer

    days = ["Monday", "Friday"]
    answer = read(*days, days, "mention")
    assert read(*days, days, "tolerant") in (None, answer)
    assert read(*days, days[::-1], "mention") == answer
    assert read(*days[::-1], days, "mention") == dict(zip(days, days[::-1], strict=True)).get(
        answer
    )


@seeded
@given(st.text(max_size=30), st.lists(st.text(min_size=1, max_size=6), min_size=2, max_size=2))
def test_any_text_and_choices_can_be_read_for_a_mention(reply, choices):
    assert read_choice(f"It is {choices[0]} {reply}", choices, match="mention").answer in (
        None,
        *choices,
    )
