"""One seed of the whole system's fault test, which has its own checks."""

from benchmarks.faults import run_trial


def test_no_job_is_lost_and_no_answer_is_wrong(postgres, bucket):
    trial = run_trial(0, postgres, bucket)
    assert trial.statuses["no connection"] and trial.statuses[200] > 20
