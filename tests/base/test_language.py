import pytest

from mindbase.language.accents import plain, unaccent
from mindbase.language.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Packagers (e.g. Debian) wait.", "So do I."],
        ["Vi al Dr. Ruiz, p. ej. ayer.", "¿Y hoy?", "No."],
        ['She said "Stop. Now."', "I did."],
        ["It cost 3.50, etc. and more...", "Fine"],
    ],
)
def test_a_text_splits_into_its_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_accents_go_in_the_latin_script_and_in_others_only_for_finding_words():
    assert unaccent("Zoltán, Андрей") == "Zoltan, Андрей"
    assert plain("ﬁnal, Αλέξης") == "final, Αλεξης"
