"""Rule-based bots, as compiled strategies."""
