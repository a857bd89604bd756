# An activity that its own worker can run skips a trip through the task queue.
system.enableActivityEagerExecution:
  - value: true
