package launch

// StartTime lets a test shorten the wait for a terminal.
var StartTime = &startTime
