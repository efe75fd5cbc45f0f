"""The reference cases, each as a whole report file. Their expected values are model-labelled."""

import json

from abbina import write_trf
from tests.corpus import CORPUS, needs_corpus
from tests.rating.norm_events import event_of

CASES = CORPUS / "norms" / "norm-cases.json"


@needs_corpus
def test_every_reference_case(abbina, tmp_path):
    cases, found, expected = json.loads(CASES.read_text("utf-8"))["cases"], {}, {}
    for case in cases:
        event, file = case["event"], tmp_path / "case.trf"
        write_trf(event_of(case), file)
        kind = None if event.get("single_federation_zonal_this_year") else event.get("kind")
        ran = abbina("norms", file, "--player", 1, "--kind", kind or "ordinary", "--format", "json")
        for data in json.loads(ran.out):
            keys = ("needs", "after") if "needs" in data else data.keys() - {"id", "name", "title"}
            found[case["id"], data["title"]] = {key: data[key] for key in keys}
            expected[case["id"], data["title"]] = case["expected"][data["title"]]
    assert len(found) == 4 * len(cases) > 0
    assert {
        key: (data, expected[key]) for key, data in found.items() if data != expected[key]
    } == {}
