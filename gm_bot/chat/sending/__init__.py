"""From the referee's events to lines on their way out."""
