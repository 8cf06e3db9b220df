"""From many scored texts to shares, trends and the words behind them."""
