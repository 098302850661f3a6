"""Parts that several pages use. Each shows a snapshot and sends intents."""
