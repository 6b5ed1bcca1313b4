"""What every lesson on the descent loop shares. Such a lesson's problem keeps its `Plan` as `problem.plan`."""
