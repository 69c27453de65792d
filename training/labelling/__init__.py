"""Complete labels: choosing sentences for them, reading the answers, and keeping them stand-off."""
