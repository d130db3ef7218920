# A GitHub Actions workflow for your own repository: copy it to .github/workflows/.
# It needs the variable ALME_TASKS, which is what pip installs (such as git+URL@COMMIT),
# and your provider's key as a secret. docs/gate.md explains both gates.
name: Speech model gate

on:
  workflow_dispatch:
    inputs:
      model:
        description: The model to release, as Inspect names it
        default: openai/gpt-audio-1.5
        required: true

permissions:
  contents: read
  actions: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        env:
          ALME_TASKS: ${{ vars.ALME_TASKS }}
        run: pip install "$ALME_TASKS"

      # The logs of the last run that passed are BASE. If they have expired, this step fails.
      - name: Fetch the baseline
        id: baseline
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          last=$(gh run list --workflow "$GITHUB_WORKFLOW" --branch "$GITHUB_REF_NAME" \
            --status success --limit 1 --json databaseId --jq '.[0].databaseId // empty')
          if [ -n "$last" ]; then
            gh run download "$last" --name logs --dir logs/released
            echo found=true >> "$GITHUB_OUTPUT"
          fi

      - name: Run the study
        id: study
        env:
          MODEL: ${{ inputs.model }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          alme run listening --model "$MODEL" -T dataset=calls/stimuli.jsonl --limit 1600 \
            --log-dir logs/new --display plain

      - name: Is it good enough?
        run: |
          alme gate logs/new --min-right 0.8 --max-tdr 0.1 --min-valid 0.95 \
            --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Is it worse than the last?
        if: ${{ !cancelled() && steps.study.outcome == 'success' && steps.baseline.outputs.found }}
        run: |
          alme compare logs/released logs/new --strict --format markdown >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: logs
          path: logs/new
          overwrite: true
