"""Any mix of bots at any table, on one rating scale."""
