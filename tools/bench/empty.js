// The least that any program costs: the runtime starts and ends.
