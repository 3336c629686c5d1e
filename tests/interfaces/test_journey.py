"""The whole loop over HTTP."""


def think(api, content):
    stored = api.post("/thought", {"content": content})
    assert stored.status_code == 201
    return api.post("/infer").json()


def listed(api, path="/heuristics", **query):
    return api.get(path, query).json()["results"]


def test_from_a_spanish_note_to_a_reviewed_rule(api, judge):
    judge.says("la rechazo sin dudarlo", "I accept it anyway", "conflict")
    [first] = think(api, "Si una reunión no tiene agenda, la rechazo.")["heuristics"]
    assert "agenda" in first["condition"]
    assert "rechazo" in first["action"]
    assert (first["review"], first["version"], first["parent_id"]) == ("pending", 1, None)

    paraphrase = think(api, "If a meeting has no agenda, I decline it.")
    assert (paraphrase["heuristics"], paraphrase["merged"]) == ([], 1)
    [only] = listed(api)
    assert len(only["evidence"]) == 2
    assert only["confidence"] > first["confidence"]

    opposite = think(api, "If a meeting has no agenda, I accept it anyway.")
    [contradiction] = opposite["contradictions"]
    assert (contradiction["a"]["id"], contradiction["kind"]) == (first["id"], "conflict")
    assert len(listed(api, "/contradictions")) == 1

    changes = {"action": "la rechazo sin dudarlo"}
    child = api.post(
        "/feedback", {"heuristic_id": first["id"], "verdict": "modify", "changes": changes}
    ).json()
    assert (child["version"], child["parent_id"], child["review"]) == (2, first["id"], "approved")
    assert len(child["evidence"]) == 2
    [carried] = listed(api, "/contradictions")
    assert child["id"] in (carried["a"]["id"], carried["b"]["id"])

    assert len(listed(api)) == 2
    assert api.post("/mode/set", {"mode": "analysis"}).json()["name"] == "analysis"
    assert [rule["id"] for rule in listed(api)] == [child["id"]]
    assert listed(api, "/contradictions") == []
    assert len(listed(api, mode="all")) == 2
