"""Internal: the chat front end. It knows who spoke and which table they mean, and words and queues the replies."""
