"""The features, the network, the bots and the searches."""
