# DATA is a folder with aistpp/, music/, rigs/, folk/ and videos/; see docs/benchmarks.md.
DATA ?= $(DANCE_DATA)
RUNS ?= runs
CORE := packages/dance-core/src/dance_core
STAR := apps/cyclestardance/src/cyclestardance
D2M := apps/dyna2music/src/dyna2music
CAFE := apps/cafedance/src/cafedance
SOUNDFONT ?= /usr/share/sounds/sf2/FluidR3_GM.sf2
D2M_TRAIN := uv run d2m-train --from-scratch -o "$(RUNS)/dyna2music"
MUSIC_RECIPE := "$(DATA)/aistpp" "$(DATA)/music" --songs 1400 --soundfont "$(SOUNDFONT)"

.PHONY: test lint format benchmark lift beats judge groove periodicity fingerprints dyna2music prior music-ablations
.PHONY: stardance baselines cafe cafe-ablations sample wheels need-data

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
	for name in on_beat motion_beat beat_changes beat_confidence music rigs lift music_beats measures labels \
		long_dance speed warm scale; do uv run python -m benchmarks.$$name "$(DATA)" || exit; done

lift: need-data ## Retrain the shipped lift from landmarks to 3D
	uv run python -m dance_core.pose.lift.training "$(DATA)/aistpp" "$(RUNS)"
	cp "$(RUNS)/lift.safetensors" $(CORE)/weights/

beats: need-data ## Retrain the shipped beat network for music
	uv run python -m dance_core.audio.beat_training "$(DATA)/music" "$(RUNS)"
	cp "$(RUNS)/beats.safetensors" $(CORE)/weights/

judge: need-data ## Refit the shipped style judge
	uv run python -m dance_core.metrics.judge_training "$(DATA)/aistpp" $(CORE)/weights/style-judge.safetensors

groove: need-data ## Retrain the shipped groove network: 15 minutes on one core
	$(D2M_TRAIN) "$(DATA)/aistpp" --stage groove $(OPTIONS)
	cp "$(RUNS)/dyna2music/groove.safetensors" $(D2M)/weights/

periodicity: need-data ## Retrain the shipped periodicity network
	$(D2M_TRAIN) "$(DATA)/aistpp" --stage periodicity --precision 32 $(OPTIONS)
	cp "$(RUNS)/dyna2music/periodicity.safetensors" $(D2M)/weights/

dyna2music: groove periodicity fingerprints ## Retrain all of Dyna2Music, which wants a GPU. OPTIONS go to each stage
	$(D2M_TRAIN) "$(DATA)/music" --stage codec --batch 128 $(OPTIONS)
	for stage in motion pulse bars; do $(D2M_TRAIN) "$(DATA)/aistpp" --stage $$stage $(OPTIONS) || exit; done
	$(D2M_TRAIN) $(MUSIC_RECIPE) --batch 128 $(OPTIONS)
	cp "$(RUNS)"/dyna2music/*.safetensors $(D2M)/weights/

prior: need-data ## Train the shipped prior further, as its last stage was: 40 minutes on one core
	uv run d2m-train $(MUSIC_RECIPE) --steps 1140 --rate 8e-4 -o "$(RUNS)/prior"
	cp "$(RUNS)/prior/prior.safetensors" $(D2M)/weights/

music-ablations: need-data ## Print Dyna2Music's tables. BASE is a prior to start from, and ASIDE is unseen music
	for weight in 0.1 0; do uv run d2m-train $(MUSIC_RECIPE) --checkpoint "$(BASE)" --steps 120 --rate 8e-4 \
		--ldc $$weight -o "$(RUNS)/ldc-$$weight" || exit; done
	uv run d2m-evaluate "$(DATA)/aistpp" --music "$(ASIDE)" --count 27 --ablations \
		--compare "$(RUNS)/ldc-0.1" --compare "$(RUNS)/ldc-0" --compare "$(BASE)"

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

cafe: need-data ## Retrain the shipped CAFE-Dance: an hour on one core
	uv run cafe-train "$(DATA)/aistpp" "$(DATA)/folk/indian" "$(DATA)/folk/salsa" --from-scratch -o "$(RUNS)/cafe"
	cp "$(RUNS)/cafe/cafe.safetensors" $(CAFE)/weights/

cafe-ablations: need-data ## Train CAFE-Dance without each module, and print its tables
	for setting in full no-caam no-tma no-wsom no-culture; do \
		uv run cafe-train "$(DATA)/aistpp" --setting $$setting --steps 500 -o "$(RUNS)/ablation-$$setting" || exit; done
	uv run cafe-evaluate "$(DATA)/aistpp" --music "$(DATA)/music" --count 50 \
		$$(printf -- '--compare %s ' $(RUNS)/ablation-*)

wheels: ## Build the four wheels into dist/
	uv build --all-packages --wheel

sample: need-data ## Rebuild the bundled samples
	uv run python -m cyclestardance.training.sample "$(DATA)/aistpp" $(STAR)/sample.npz
	uv run python -m dyna2music.training.sample "$(DATA)/aistpp" $(D2M)/sample.mp4

need-data:
	@test -d "$(DATA)" || { echo "Set DATA to the data folder, as in: make benchmark DATA=~/dance-data" >&2; exit 1; }
