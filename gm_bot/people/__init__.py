"""Internal: members, what proves who they are, their choices and their bans."""
