import pytest

from tests.circuit.stages import rows, stage


class Season:
    """Runs `abbina circuit` on the stages that were added."""

    def __init__(self, folder, abbina):
        self.folder, self.abbina, self.files = folder, abbina, []
        self.rules = folder / "rules.toml"
        self.rules.write_text("points = [10, 6, 3, 1]")

    def add(self, order, **details):
        self.files.append(stage(self.folder / f"s{len(self.files) + 1}.trf", order, **details))

    def run(self, *options, rules=None):
        if rules is not None:
            self.rules.write_text(rules, encoding="utf-8")
        self.ran = self.abbina("circuit", self.rules, *self.files, *options)
        return self.ran

    def rows(self, *options, rules=None):
        assert self.run("--format", "csv", *options, rules=rules).code == 0, self.ran.err
        return rows(self.ran.out)

    def column(self, key, *options, rules=None):
        return {row["name"]: row[key] for row in self.rows(*options, rules=rules)}

    def totals(self, *options, rules=None):
        return self.column("total", *options, rules=rules)


@pytest.fixture
def season(tmp_path, abbina):
    return Season(tmp_path, abbina)
