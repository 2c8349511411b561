name: explain check
description: Fail a pull request that makes the plan of a SystemDS script worse, and say at which line.

inputs:
  scripts:
    description: >-
      The scripts to check, as folders or shell patterns between spaces. Unless they are all named
      one by one, a baseline that has no script among them fails.
    default: scripts/
  baseline:
    description: The folder that `explain check --update` wrote.
    default: baselines/
  options:
    description: More options for `explain check`, between spaces.
    default: ""
  working-directory:
    description: The folder in which the scripts are run.
    default: .
  explain:
    description: An installed explain that finds SystemDS. Without one, both are set up here.
    default: ""

outputs:
  markdown:
    description: The file that holds the summary, for a comment.
    value: ${{ steps.check.outputs.markdown }}
  sarif:
    description: The file that holds the failures as SARIF.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Build explain and install SystemDS
      if: inputs.explain == ''
      shell: bash
      run: |
        source "$GITHUB_ACTION_PATH/scripts/common.sh"
        need_build_tools
        need_systemds
        build build

    - name: Check the plans
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        EXPLAIN: ${{ inputs.explain }}
        SCRIPTS: ${{ inputs.scripts }}
        BASELINE: ${{ inputs.baseline }}
        OPTIONS: ${{ inputs.options }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/explain.XXXXXX")
        echo "markdown=$reports/summary.md" >>"$GITHUB_OUTPUT"
        echo "sarif=$reports/plans.sarif" >>"$GITHUB_OUTPUT"
        read -rd '' -a options <<<"$OPTIONS" || true
        # A script that moved out of a pattern's reach leaves its baseline behind.
        [[ $SCRIPTS != *[*?[]* || ! -d $BASELINE ]] || options+=(--complete)
        source "$GITHUB_ACTION_PATH/scripts/common.sh"
        use_java || true # explain says so if it needs one
        shopt -s globstar
        status=0
        # shellcheck disable=SC2086 # patterns
        "${EXPLAIN:-$GITHUB_ACTION_PATH/build/explain}" check --baseline "$BASELINE" --github \
          --sarif "$reports/plans.sarif" -o "$reports/summary.md" "${options[@]}" -- $SCRIPTS ||
          status=$?
        [[ ! -f $reports/summary.md ]] || cat "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
        exit $status
