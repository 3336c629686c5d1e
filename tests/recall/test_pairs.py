"""How rules are compared, with the real encoder and judge."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from cognition.domain.search import rule_text
from cognition.recall.answers import passes
from cognition.recall.pairs import MOST_NOMINEES, compare, nominate
from cognition.search.vectors import embed
from semantics.encoder import get_search_encoder

DISCOUNT = "a client asks for a lower fee > refuse"
RAIN = "it rains > take the bus"


def rules(*texts):
    return [Wording(*text.rpartition(" > ")[::2]) for text in texts]


def nominees(*texts):
    """For the first, by their places among the rest."""
    rule, *others = get_search_encoder().encode(list(map(rule_text, rules(*texts))))
    return nominate({place: other @ rule for place, other in enumerate(others)})


def verdict(a, b):
    return compare([tuple(rules(a, b))])[0]


def most(pairs, holds, share=0.75):
    """One sentence near a threshold may go either way after training, so a share must hold."""
    missed = [(a, b, verdict(a, b)) for a, b in pairs if not holds(verdict(a, b))]
    assert len(missed) <= (1 - share) * len(pairs), missed


def test_a_rule_in_other_words_or_cut_in_another_place_is_a_duplicate():
    pairs = [
        (RAIN, "llueve > cojo el autobús"),
        (RAIN, "If it is raining > go by bus"),
        ("never lend your tools", "nunca prestes tus herramientas"),
        ("antes de firmar > leer el contrato", "before signing > read the contract"),
        (
            "After dinner > I never reply to work messages",
            "Never reply to work messages after dinner",
        ),
        ("On holiday > I don't read the news", "Don't read the news on holiday"),
        ("Antes de dormir > apago el router", "Apagar el router antes de dormir"),
        ("With a new supplier > ask for a sample", "I ask every new supplier for a sample"),
    ]
    most(pairs, lambda found: found.relation == Relation.DUPLICATE)


def test_actions_that_exclude_each_other_in_one_situation_conflict():
    pairs = [
        (RAIN, "llueve > no cojo el autobús"),
        (DISCOUNT, "a client asks for a lower fee > accept"),
        ("I boil an egg > give it 6 minutes", "I boil an egg > give it 11 minutes"),
        ("never lend your tools", "always lend your tools"),
        ("bedtime: at 22:00", "bedtime: at 23:30"),
        ("I prefer to bill by the hour", "I only quote fixed prices now"),
        ("Never work on a Sunday", "Do again: worked the whole of Sunday"),
        ("an invoice is 30 days late > chase it", "an invoice is 60 days late > chase it"),
    ]
    most(pairs, lambda found: found.relation == Relation.CONFLICT)


def test_an_exception_names_its_narrower_side():
    pairs = [
        (DISCOUNT, "a client who is a charity asks for a lower fee > accept"),
        ("never lend your tools", "my brother asks > lend him the tools"),
        (RAIN, "it rains and the buses are on strike > don't take the bus"),
        ("me invitan a cenar > voy", "me invitan a cenar la víspera de un examen > no voy"),
    ]
    most(pairs, lambda found: found.narrower == "b")


def test_rules_that_can_both_be_kept_are_compatible():
    pairs = [
        (RAIN, "it is sunny > don't take the bus"),
        (RAIN, "it rains > wear boots"),
        (RAIN, "I am tired > take the bus"),
        (DISCOUNT, "a new client asks for a lower fee > refuse"),
        ("I hike > pack a bag with: water", "I hike > pack a bag with: a map"),
        ("Keep surveys short", "Don't ask leading questions in surveys"),
        ("unless it is urgent > don't call at night", "it is urgent > call at night"),
        ("Not again: lent Rob the ladder", "Not again: drove home on an empty tank"),
    ]
    most(pairs, lambda found: found.relation == Relation.COMPATIBLE)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("it costs over 100 euros > wait a day", "it costs over 110 euros > wait a day"),
        ("keep logs for 30 days", "keep logs for 31 days"),
        ("Ana asks for the keys > lend them", "Eva asks for the keys > lend them"),
        ("I cook > salt the water", "I cook > salt the water and warm the plates"),
        ("prefer tea to coffee", "prefer coffee to tea"),
        ("I paint > sand before priming", "I paint > prime before sanding"),
        ("check it all, " * 140 + "then sign", "check it all, " * 140 + "then never sign"),
    ],
    ids=lambda text: text[-20:],
)
def test_rules_that_differ_in_a_detail_are_never_merged(a, b):
    assert verdict(a, b).relation != Relation.DUPLICATE


def test_the_same_words_need_no_judge():
    before = passes()
    assert verdict("It snows > Stay in.", "it snows > stay  in") == Verdict(Relation.DUPLICATE, 1)
    assert passes() == before


def test_unrelated_rules_cost_one_pass():
    before = passes()
    verdict("Label the moving boxes", "Water the ferns on Sundays")
    assert passes() == before + 1


WORDINGS = st.builds(
    Wording,
    st.sampled_from(["", " ", "it rains", "it rains hard", "hace sol"]),
    st.sampled_from(["walk", "don't walk", "camino", "?"]) | st.text(min_size=1, max_size=8),
)


@given(WORDINGS, WORDINGS)
@settings(max_examples=20)
def test_the_order_of_two_rules_changes_only_the_name_of_the_narrower(a, b):
    forward, backward = compare([(a, b), (b, a)])
    swapped = {"a": "b", "b": "a", None: None}[backward.narrower]
    assert forward == replace(backward, narrower=swapped, score=pytest.approx(backward.score))
    assert 0 <= forward.score <= 1


def test_an_opposite_is_nominated_first_and_a_stranger_not_at_all():
    found = nominees(RAIN, "Learn the chords", "it rains > wear boots", "llueve > evito el bus")
    assert found == [2, 1]
    assert nominees(RAIN) == []


def test_a_crowded_subject_costs_a_bounded_number_of_nominees():
    assert len(nominees(*(f"it rains > take bus {n}" for n in range(20)))) == MOST_NOMINEES


def test_a_frame_does_not_move_a_lesson():
    bare, framed = embed(rules("wet field > drove across", "wet field > Not again: drove across"))
    np.testing.assert_array_equal(bare.vectors, framed.vectors)


@pytest.mark.parametrize(
    ("frame", "stance", "relation"),
    [
        ("Not again: ", "breaks", Relation.DUPLICATE),
        ("Do again: ", "keeps", Relation.DUPLICATE),
        ("No repetir: ", "keeps", Relation.CONFLICT),
        ("Repetir: ", "breaks", Relation.CONFLICT),
    ],
)
def test_an_ending_says_whether_a_deed_repeats_a_rule(rule_judge, frame, stance, relation):
    rule_judge.says("", stance, "")
    assert verdict(f"{frame}lent the ladder", "lend the ladder").relation == relation


@pytest.mark.parametrize(
    ("frame", "relation"), [("No repetir: ", Relation.DUPLICATE), ("Do again: ", Relation.CONFLICT)]
)
def test_like_deeds_join_if_they_ended_alike(rule_judge, frame, relation):
    rule_judge.says("", "keeps", "")
    assert verdict("Not again: lent the ladder", f"{frame}lent a ladder").relation == relation


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("30 days late", "60 days late", Relation.CONFLICT),
        ("treinta días tarde", "sesenta días tarde", Relation.CONFLICT),
        ("over 1,000", "over 1.000", Relation.COMPATIBLE),
        ("thirty days late", "30 days late", Relation.COMPATIBLE),
        ("over 100", "under 20", Relation.COMPATIBLE),
        ("2 of 3 are late", "4 of 5 are late", Relation.COMPATIBLE),
    ],
)
def test_one_action_under_another_number_is_a_conflict(rule_judge, first, second, relation):
    assert verdict(f"{first} > chase it", f"{second} > chase it").relation == relation


def test_the_numbers_of_two_episodes_are_no_threshold(rule_judge):
    first, second = (f"{degrees} degrees > Not again: ran at noon" for degrees in (31, 35))
    assert not verdict(first, second).contradicts
