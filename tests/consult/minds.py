"""Rules that consult can find, and a few that several tests share."""

from cognition.consult.asking import consult
from cognition.review.resolutions import resolve
from cognition.search.vectors import embed, store_vectors
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from taxonomy.services.vocabulary import add_term
from tests import minds
from tests.minds import OWNER

ANGER = ("I am angry", "wait a day before replying")
FURIOUS = "Estoy furioso por el correo de mi jefe y quiero contestarle ya."
NO_FRIDAYS = ("it is Friday", "do not deploy")
HOTFIX = ("it is Friday and production is down", "deploy the fix at once")
PLAIN_FRIDAY = "It's Friday and we want to deploy the new settings page."
OUTAGE_FRIDAY = "It's Friday, production is down and we have a fix to deploy."
GIVE = ("a client asks for a discount", "give ten per cent")
REFUSE = ("a client asks for a discount", "refuse politely")
HAGGLING = "A client is asking me for a discount."


def rule(condition, action, *, approved=True, **state):
    made = minds.rule(action, condition, approved=approved, **state)
    with acting(INFERENCE, "embed"):
        store_vectors(made, embed([made.wording])[0])
    return made


def settled(a, b, resolution, **options):
    pair = minds.contradiction(a, b)
    return resolve(actor=OWNER, contradiction_id=pair.pk, resolution=resolution, **options)


def place(kind, name, **options):
    return add_term(actor=OWNER, kind=kind, name=name, **options)[0]


def ask(situation, actor=OWNER, **options):
    return consult(actor=actor, situation=situation, **options)


def ids(entries):
    return [entry.match.rule.pk for entry in entries]
