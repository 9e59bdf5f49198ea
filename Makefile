# DATA is a folder with aistpp/, music/, rigs/, folk/ and videos/; see docs/benchmarks.md.
DATA ?= $(DANCE_DATA)
RUNS ?= runs
D2M := apps/dyna2music/src/dyna2music

.PHONY: test lint format benchmark periodicity fingerprints sample need-data

test: ## Run the tests
	uv run pytest

lint: ## Check style, types and the direction of imports
	uv run ruff check
	uv run ruff format --check
	uv run mypy
	uv run lint-imports

format: ## Fix what can be fixed
	uv run ruff check --fix
	uv run ruff format

benchmark: need-data ## Print every figure in docs/benchmarks.md
	uv run python -m benchmarks.on_beat "$(DATA)"
	uv run python -m benchmarks.beat_confidence "$(DATA)"
	uv run python -m benchmarks.music "$(DATA)"
	uv run python -m benchmarks.speed "$(DATA)"

periodicity: need-data ## Retrain the shipped periodicity network
	uv run python -m dyna2music.training.periodicity "$(DATA)/aistpp" "$(RUNS)"
	cp "$(RUNS)/periodicity.safetensors" $(D2M)/weights/

fingerprints: need-data ## Rebuild the fingerprint index and the music's credits
	uv run python -m dyna2music.training.fingerprints "$(DATA)/music" $(D2M)/weights

sample: need-data ## Redraw the bundled sample video
	uv run python -m dyna2music.training.sample "$(DATA)/aistpp" $(D2M)/sample.mp4

need-data:
	@test -d "$(DATA)" || { echo "Set DATA to the data folder, as in: make benchmark DATA=~/dance-data" >&2; exit 1; }
