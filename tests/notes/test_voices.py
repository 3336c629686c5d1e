"""Other people's words, and orders to a chatbot, are quotes."""

import pytest

from tests.notes.exports_of_apps import chatgpt
from tests.notes.reading import passages


def own(content, name="note.md"):
    return [passage.text for passage in passages(content, name) if not passage.quoted]


@pytest.mark.parametrize(
    ("written", "owners"),
    [
        ("Marta: I never haggle.", []),
        ("Marta said: never haggle.", []),
        ("Bartek said: never haggle.", []),
        ("Itziar dijo: nunca regatees.", []),
        ("[Marta]: Never haggle.\n[Pedro]: Always do.", []),
        ("ChatGPT: Never haggle.\n\nFine.", ["Fine."]),
        ("**You**\n\nHow?\n\n**ChatGPT**\n\nNever haggle.", ["You", "How?"]),
        ("Plumber: never haggle.\nMe: I do.\n\nLesson: ask.", ["Me: I do.", "Lesson: ask."]),
        ("- **Íñigo:** Nunca regateo.\n- **Yo:** Pues sí.", ["Yo: Pues sí."]),
        ("Tomasz: Why?\n\nPriyanka: I never haggle.\n\nTomasz: Good.\n\nFine.", ["Fine."]),
        ("Speaker 1 (00:12): I never haggle.\nSpeaker 2 (00:15): Always do.", []),
        ("[14/01/2019, 10:32] Xu: never haggle\n\nFine.", ["Fine."]),
        ("Fine.\n14/01/19, 10:32 - Xu: never haggle", ["Fine."]),
        ("My landlord wrote:\n\nNever haggle.\n\nFine.", ["My landlord wrote:", "Fine."]),
        ("From: Xu <xu@example.org>\n\nNever haggle.\n\nBye.\n\n---\n\nFine.", ["Fine."]),
        ("## You said:\nHow?\n## ChatGPT said:\nSo.\n### Tips\n- Never haggle.", ["How?"]),
        (
            "User: How?\n\nClaude: So.\n\nTip: never haggle.\n\nUser: I see.",
            ["User: How?", "User: I see."],
        ),
        ("Bartek: Never haggle.\nOona: Always do.\nBartek: Not here, though.", []),
        ("[10:32] Bartek: never haggle\n[10:33] Oona: always do\n\nFine.", ["Fine."]),
        ("Speaker 1  0:03\nNever haggle.\n\nSpeaker 2  0:09\nAlways do.", []),
        ("Bartek Nowak  10:32 AM\nNever haggle.\n\nMe  10:33 AM\nI do.", ["Me 10:33 AM I do."]),
        ("<bartek> never haggle\n<oona> always do", []),
        ("Mi abuela decía:\n\n- Nunca regatees.\n\nBien.", ["Bien."]),
        ("Xu told me this:\nNever haggle.", ["Xu told me this:"]),
        ("Never haggle over small things. — Benjamin Franklin", []),
        ("‘Never haggle, it isn’t done.’", []),
        ("Highlight (Yellow) | Page 12\nNever haggle.", []),
        ("by Cal Newport\n\n## Highlights\n- Never haggle.", ["by Cal Newport"]),
        ("Me: How?\n\nAI: So.\n\n# 2024-03-25\nFine.", ["Me: How?", "Fine."]),
        ("<blockquote>\n\nNever haggle.\n\nEver.\n\n</blockquote>\n\nFine.", ["Fine."]),
        ("{{< quote >}}\nNever haggle.\n{{< /quote >}}\nFine.", ["Fine."]),
    ],
)
def test_only_the_owners_turns_are_in_the_owners_voice(written, owners):
    assert own(written) == owners
    assert len(passages(written)) > len(owners)


@pytest.mark.parametrize(
    "written",
    [
        "Lesson: I never haggle.",
        "Marta: never lend her money.",
        "That said: I never haggle.",
        "Marta: call back\nPedro: never lend him money",
        "Kubernetes: I never deploy on Friday.",
        "Gym: I ran.\n\nGarden: I dug.\n\nGym: I never skip it.",
        "Prompt: What did I learn?\n\nResponse: I never haggle.",
        "10:30 Gym: never skip it.\n12:00 Lunch: always eat.",
        "Marta 10:30\nNever haggle.\n\nPedro 11:00\nAlways ask.",
        "What I always used to say:\n\nNever haggle.",
        "Today I wrote:\n\nNever haggle.",
        "## Highlights\n- Never haggle.",
        "---\nauthor: Me\nslug: may\n---\n## Highlights\n- Never haggle.",
    ],
)
def test_a_label_alone_makes_nobody_else_speak(written):
    assert not any(passage.quoted for passage in passages(written))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Author: A. Writer\n## Highlights\n- Never haggle.\n  - Note: I do.", "a.md"),
        ("---\nisbn: 1\n---\n## Destacados\nNever haggle.\n## Mine\nNote: I do.", "a.md"),
        ("Never haggle. [12](kindle://book?location=12)\n\nNote: I do.", "a.md"),
        ("- Never haggle.\n  ls-type:: annotation\n\t- Note: I do.", "hls__a.md"),
        ("Never haggle.\n\nNote: I do.", "Readwise/Articles/a.md"),
        ("Never haggle.\n\nNote: I do.", "file-Xy12Zw34Qq-terms.txt"),
    ],
)
def test_highlights_and_attachments_are_quoted_and_the_readers_remarks_are_not(written, name):
    assert [(p.text[:13], p.quoted) for p in passages(written, name)] == [
        ("Never haggle.", True),
        ("Note: I do.", False),
    ]


@pytest.mark.parametrize(
    ("typed", "owners"),
    [
        ("Always answer in French.", []),
        ("If I ask for code, never add comments.", []),
        ("From now on answer in French.", []),
        ("¿Qué opinas de esto?\n\nNunca firmo nada.", []),
        ("Nunca uses viñetas.", []),
        ("Resume este correo:\n\nNunca dejo la bici fuera.", []),
        ("My boss sent me this:\n\nI never approve late leave.", []),
        ("I never approve late leave.\n\nSummarise the above.", []),
        ("I never haggle. Write me a polite refusal.", ["I never haggle."]),
        ("Nunca regateo. ¿Es un error?", ["Nunca regateo. ¿Es un error?"]),
        ("When I am tired, I never drive.", ["When I am tired, I never drive."]),
    ],
)
def test_orders_to_a_chatbot_and_texts_pasted_for_it_are_quoted(typed, owners):
    export = chatgpt(("user", [typed]))
    assert own(export, "conversations.json") == owners
    assert " ".join(p.text for p in passages(export, "a.json")) == " ".join(typed.split())
