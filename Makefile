# DATA is a folder with aistpp/, music/, rigs/, folk/ and videos/; see docs/benchmarks.md.
DATA ?= $(DANCE_DATA)
RUNS ?= runs
CORE := packages/dance-core/src/dance_core
STAR := apps/cyclestardance/src/cyclestardance
D2M := apps/dyna2music/src/dyna2music

.PHONY: test lint format benchmark lift beats judge periodicity fingerprints stardance baselines sample need-data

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
	for name in on_beat beat_confidence music rigs lift music_beats measures speed; do \
		uv run python -m benchmarks.$$name "$(DATA)" || exit; done

lift: need-data ## Retrain the shipped lift from landmarks to 3D
	uv run python -m dance_core.pose.lift.training "$(DATA)/aistpp" "$(RUNS)"
	cp "$(RUNS)/lift.safetensors" $(CORE)/weights/

beats: need-data ## Retrain the shipped beat network for music
	uv run python -m dance_core.audio.beat_training "$(DATA)/music" "$(RUNS)"
	cp "$(RUNS)/beats.safetensors" $(CORE)/weights/

judge: need-data ## Refit the shipped style judge
	uv run python -m dance_core.metrics.judge_training "$(DATA)/aistpp" $(CORE)/weights/style-judge.safetensors

periodicity: need-data ## Retrain the shipped periodicity network
	uv run python -m dyna2music.training.periodicity "$(DATA)/aistpp" "$(RUNS)"
	cp "$(RUNS)/periodicity.safetensors" $(D2M)/weights/

fingerprints: need-data ## Rebuild the fingerprint index and the music's credits
	uv run python -m dyna2music.training.fingerprints "$(DATA)/music" $(D2M)/weights

stardance: need-data ## Retrain the shipped StarDance
	uv run stardance-train "$(DATA)/aistpp" -o "$(RUNS)/stardance"
	cp "$(RUNS)/stardance/stardance.safetensors" $(STAR)/weights/

baselines: need-data ## Train the models that StarDance is compared with, and print its tables
	for pair in ballet-jazz,locking waacking,middle-hip-hop popping,house; do \
		uv run cycledance-train "$(DATA)/aistpp" --styles $$pair --setting cyclegan-vc2 --steps 1100 \
			-o "$(RUNS)/rival-$$pair" || exit; done
	uv run cycledance-train "$(DATA)/aistpp" --styles ballet-jazz,locking -o "$(RUNS)/rival-cycledance"
	uv run stardance-train "$(DATA)/aistpp" --setting stardance-paper --steps 2000 -o "$(RUNS)/rival-paper"
	uv run stardance-evaluate "$(DATA)/aistpp" $$(printf -- '--compare %s ' $(RUNS)/rival-*)

sample: need-data ## Rebuild the bundled samples
	uv run python -m cyclestardance.training.sample "$(DATA)/aistpp" $(STAR)/sample.npz
	uv run python -m dyna2music.training.sample "$(DATA)/aistpp" $(D2M)/sample.mp4

need-data:
	@test -d "$(DATA)" || { echo "Set DATA to the data folder, as in: make benchmark DATA=~/dance-data" >&2; exit 1; }
