name: Statewalk
description: Model-check Quint, TLA+ and JSON specs, with a summary and a link that replays each counterexample.
branding:
  icon: git-branch
  color: blue

inputs:
  specs:
    description: Globs of the specs, one on each line. Each must match; one that starts with `!` excludes. A `.cfg` stands for the TLA+ module of the same name.
    default: "**/*.spec.json"
  project:
    description: The path of a statewalk.json, whose named checks are run in place of `specs`. `int-bound` and `max-states` do not apply to them.
    default: ""
  only:
    description: The names of the project's checks to run, one on each line. Empty for all.
    default: ""
  list:
    description: Whether to run nothing, and only set the output `names`, for a matrix.
    default: "false"
  fail-on:
    description: With `undetermined`, an UNDETERMINED spec fails the job too. `refuted` passes every one, even with a false `assume`, so prefer `--allow-undetermined=STOP,...` in `flags`.
    default: undetermined
  sarif-file:
    description: Where to write SARIF, which is not uploaded. Empty for none.
    default: minicheck.sarif
  int-bound:
    description: A JSON spec's integers live in -N..N.
    default: "64"
  max-states:
    description: Stop a search at this many states. Empty for the command line's default.
    default: "200000"
  summary:
    description: Whether to write the job summary.
    default: "true"
  flags:
    description: Further flags of `check`, one on each line, such as `--temporal everyoneEnters`, `--config Small.cfg`, `--lib modules`, or `--allow-undetermined=max-steps` to pass a search that only this reason cut short.
    default: ""
  site-url:
    description: The page that links open. By default, the one that `statewalk serve` serves.
    default: ""
  allow-outside-imports:
    description: Whether a link may hold imports from outside the spec's repository, or reached through symbolic links.
    default: "false"
  minicheck-ref:
    description: Ignored. The ref after `uses:` chooses the version.
    default: ""

outputs:
  verdict:
    description: The worst of ERROR, REFUTED, UNDETERMINED and PROVED. A named check that is as expected counts as PROVED, and an unexpected proof as REFUTED.
    value: ${{ steps.check.outputs.verdict }}
  checked:
    description: How many specs were checked.
    value: ${{ steps.check.outputs.checked }}
  refuted:
    description: How many were REFUTED.
    value: ${{ steps.check.outputs.refuted }}
  undetermined:
    description: How many were UNDETERMINED.
    value: ${{ steps.check.outputs.undetermined }}
  sarif-file:
    description: The SARIF file's path, if one was written.
    value: ${{ steps.check.outputs.sarif-file }}
  names:
    description: The names of the project's checks, as a JSON list.
    value: ${{ steps.check.outputs.names }}

runs:
  using: composite
  steps:
    # `hashFiles` cannot see outside the workspace, and the cache refuses a path with `.` in it.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        {
          echo "path=$(pwd -P)"
          echo "hash=$(.ci/source-hash)"
          echo "repository=${ACTION_REPOSITORY:+$GITHUB_SERVER_URL/$ACTION_REPOSITORY}"
          echo "ref=$ACTION_REF"
        } >> "$GITHUB_OUTPUT"
      # Read in the first step, before any nested action has put its own there.
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}

    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: statewalk-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
        path: |
          ${{ steps.source.outputs.path }}/build/node
          ${{ steps.source.outputs.path }}/node_modules

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.ci/install-action" "$ACTION_REPOSITORY" "$ACTION_REF"'
      env:
        ACTION_REPOSITORY: ${{ steps.source.outputs.repository }}
        ACTION_REF: ${{ steps.source.outputs.ref }}

    # Saved now, because a job that a counterexample fails would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.cache.outputs.cache-primary-key }}
        path: |
          ${{ steps.source.outputs.path }}/build/node
          ${{ steps.source.outputs.path }}/node_modules

    # With `exec`, the runner's signals reach Node.
    - id: check
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/build/node/action.js"
      env:
        INPUT_SPECS: ${{ inputs.specs }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_LIST: ${{ inputs.list }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_INT_BOUND: ${{ inputs.int-bound }}
        INPUT_MAX_STATES: ${{ inputs.max-states }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_SITE_URL: ${{ inputs.site-url }}
        INPUT_ALLOW_OUTSIDE_IMPORTS: ${{ inputs.allow-outside-imports }}
        INPUT_MINICHECK_REF: ${{ inputs.minicheck-ref }}
