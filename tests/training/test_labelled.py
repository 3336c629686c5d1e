import pytest

from cognition.domain.marks import words
from cognition.domain.rules import Wording
from labelled.marks import parse
from labelled.posts import Label, read_authors
from labelled.wordings import wordings_of


def test_marks_give_the_writers_words_and_leave_the_text_whole():
    marked = parse("[Wet slates], {bad: went up anyway}, <slid> -> ouch", "((The barn)) roof")

    assert marked.text == "The barn roof\nWet slates, went up anyway, slid -> ouch"
    assert wordings_of(marked, "es") == [
        Wording("Wet slates", "No repetir: The barn: went up anyway")
    ]


def test_a_stated_rule_speaks_for_the_episode_beside_it():
    marked = parse("{bad: Lent the saw}, <it rusted>. | {No more lending}")

    assert wordings_of(marked, "en") == [Wording("", "No more lending")]


@pytest.mark.parametrize("line", ["{a} {b}", "[only a condition]", "{a [b] c}", "a } b"])
def test_faulty_marks_are_refused(line):
    with pytest.raises(ValueError, match="mark"):
        parse(line)


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ("keep spares (belts, fuses", "keep spares (belts, fuses)"),
        ("keep spares (", "keep spares"),
        ("or walk)", "or walk"),
        ('say "no', 'say "no"'),
        ('small is good" so cut it', "small is good so cut it"),
        ("«no vuelvo", "no vuelvo"),
        (", -5 or colder.", "-5 or colder"),
        ("¡nunca más!", "nunca más"),
    ],
)
def test_a_part_is_never_left_open_and_keeps_its_sign(cut, whole):
    assert words(cut, (0, len(cut))) == whole


def test_places_in_a_post_follow_its_text_once_the_markup_is_gone(tmp_path):
    post = "# Tea\n\nI **never** buy [bags](https://example.org)\nany more."
    (tmp_path / "post.md").write_text(post)
    marks = [{"kind": "rule", "then": (post.index("never"), len(post) - 1)}]
    label = Label(file="post.md", heading=(2, 5), body=(7, len(post)), marks=marks)
    (tmp_path / "en-someone.jsonl").write_text(label.model_dump_json())

    [author] = read_authors(tmp_path, tmp_path)

    assert wordings_of(author.passages[0].marked, "en") == [Wording("", "never buy bags any more")]
