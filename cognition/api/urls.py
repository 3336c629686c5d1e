from cognition.api import contradictions, health, heuristics, history, modes, outcomes, thoughts
from mindbase.api.routing import endpoint

urlpatterns = [
    endpoint("thought", thoughts.Thoughts),
    endpoint("thought/{id}/review", thoughts.ThoughtReview),
    endpoint("infer", thoughts.Infer),
    endpoint("heuristics", heuristics.Heuristics),
    endpoint("heuristics/{id}", heuristics.OneHeuristic),
    endpoint("heuristics/{id}/explain", heuristics.Explain),
    endpoint("evidence/{id}/unmerge", heuristics.Unmerge),
    endpoint("feedback", heuristics.GiveFeedback),
    endpoint("compare", heuristics.Compare),
    endpoint("mode/set", modes.SetMode),
    endpoint("mode/current", modes.CurrentMode),
    endpoint("contradictions", contradictions.Contradictions),
    endpoint("contradictions/{id}", contradictions.OneContradiction),
    endpoint("contradictions/{id}/resolve", contradictions.ResolveContradiction),
    endpoint("contradictions/{id}/reopen", contradictions.ReopenContradiction),
    endpoint("outcomes", outcomes.Outcomes),
    endpoint("outcomes/{id}/review", outcomes.OutcomeReview),
    endpoint("drift", history.DriftView),
    endpoint("undo", history.Undo),
    endpoint("health/cognition", health.CognitiveHealth),
]
