from benchmarks import synthetic
from benchmarks.harness import Client


def test_made_up_users_fit_the_schema_and_can_be_recalled(shared_service, monkeypatch):
    monkeypatch.setattr(synthetic, "DOINGS", synthetic.DOINGS[:100])
    synthetic.add_users(shared_service, ["made-up"], memories_each=100)
    client = Client(shared_service)
    best = client.recall("made-up", "Which kettle did I buy in Osaka?")[0]
    assert best["content"] == "User bought a kettle in Osaka."
    assert "kettle in Osaka" in best["sources"][0]["quote"]
    assert len(client.call("GET", "made-up", "/memories?status=superseded")["results"]) == 2
