# shellcheck shell=bash
# Runs jobs one after another, and adds up their results.

passed=0
failed=0
failed_jobs=()
only=  # A pattern for the names of the jobs to run.

# Usage: job NAME COMMAND...
# A command whose last line is `N passed, N failed` counts as that, and any other as one check.
job() {
  local name=$1 log status job_passed=0 job_failed=0
  shift
  [[ $name =~ $only ]] || return 0
  echo "== $name (at $((SECONDS / 60)) min)"
  log=$(mktemp)
  "$@" 2>&1 | tee "$log"
  status=${PIPESTATUS[0]}
  if [[ $(tail -n 1 "$log") =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
    job_passed=${BASH_REMATCH[1]} job_failed=${BASH_REMATCH[2]}
  elif ((status == 0)); then
    job_passed=1
  fi
  rm "$log"
  if ((status != 0 && job_failed == 0)); then job_failed=1; fi
  if ((job_failed != 0)); then failed_jobs+=("$name"); fi
  passed=$((passed + job_passed)) failed=$((failed + job_failed))
}

# Prints the totals, and exits with the verdict.
finish() {
  echo "== total"
  if ((failed != 0)); then printf 'failed: %s\n' "${failed_jobs[@]}"; fi
  echo "$passed passed, $failed failed"
  exit $((failed != 0))
}
