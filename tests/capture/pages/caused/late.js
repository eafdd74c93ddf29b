// The parser waits for this file, so the events above come before the page has started.
