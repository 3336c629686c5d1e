import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomy.domain.data import read
from taxonomy.domain.names import are_variants, is_misspelling, key_of
from taxonomy.domain.naming import Flaw, flaws_of
from taxonomy.judgement.dictionary import is_word

VARIANTS = [
    ("type-safety-violation", "Type Safety Violations"),
    ("TypeSafety", "type_safety"),
    ("time zone", "timezones"),
    ("gestión de riesgos", "GESTION DE RIESGO"),
    ("decisión", "decisiones"),
    ("cuellos de botella", "cuello-de-botella"),
    ("diseño", "diseno"),
    ("raíz", "raíces"),
    ("dependency", "dependencies"),
    ("bias", "biases"),
    ("cache", "caches"),
    ("analysis", "analyses"),
    ("API", "APIs"),
    ("KPI", "kpis"),
    ("criterion", "criteria"),
    ("behaviour", "behaviors"),
    ("premature optimisation", "premature optimization"),
    ("data centre", "datacenter"),
    ("threat modelling", "threat modeling"),
    ("Goodhart's law", "goodharts-law"),
    ("exercise", "exercises"),
    ("país", "países"),
    ("crisis", "crises"),
]
LOOK_ALIKES = [
    ("inflation", "deflation"),
    ("C", "C++"),
    ("C#", "C++"),
    ("Python 3.11", "Python 31.1"),
    ("moral", "morale"),
    ("plan", "plane"),
    ("casual", "causal"),
    ("complement", "compliment"),
    ("new", "news"),
    ("http", "https"),
    ("campaña", "campana"),
    ("sharing", "sharding"),
    ("micromanagement", "macromanagement"),
    ("especie", "especia"),
    ("four", "for"),
    ("日本", "中国"),
]


def joined(a, b):
    return key_of(a) == key_of(b) and (are_variants(a, b) or is_misspelling(a, b, is_word))


@pytest.mark.parametrize(("a", "b"), VARIANTS)
def test_case_accents_separators_number_and_region_make_variants(a, b):
    assert are_variants(a, b)
    assert are_variants(b, a)
    assert key_of(a) == key_of(b)


@pytest.mark.parametrize(("a", "b"), LOOK_ALIKES)
def test_look_alikes_are_never_joined(a, b):
    assert not joined(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [("type safety", "type safty"), ("separation", "seperation"), ("desarrollo", "desarollo")],
)
def test_a_slip_that_makes_no_word_is_a_misspelling(a, b):
    assert joined(a, b)


def test_every_irregular_form_shares_its_key():
    for written, standard in read("spelling")["irregular"].items():
        assert joined(written, standard), written


@given(st.text(max_size=40), st.text(max_size=40))
def test_being_a_variant_is_reflexive_and_mutual(a, b):
    assert are_variants(a, a)
    assert are_variants(a, b) == are_variants(b, a)


@given(st.text("abcdeilnorstuyz -", max_size=12), st.sampled_from(["s", "es", "ies", " ", "-"]))
def test_the_index_key_never_hides_a_variant(name, ending):
    assert not are_variants(name, name + ending) or key_of(name) == key_of(name + ending)


@pytest.mark.parametrize(
    ("name", "flaws"),
    [
        ("eoelite-bug-42", [Flaw.PROJECT_SPECIFIC]),
        ("acme-bug-7", [Flaw.PROJECT_SPECIFIC]),
        ("eoelite login", [Flaw.PROJECT_SPECIFIC]),
        ("line-47-fix", [Flaw.TOO_NARROW]),
        ("programming", [Flaw.TOO_BROAD]),
        ("Programación", [Flaw.TOO_BROAD]),
        ("cooking", [Flaw.TOO_BROAD]),
        ("type-safety-violation", []),
        ("ISO 27001 audit", []),
        ("pair programming", []),
        ("80/20 rule", []),
    ],
)
def test_a_poor_concept_name_is_warned_of(name, flaws):
    assert flaws_of(name, contexts=["EO Elite"], domains=["Cooking"]) == flaws
