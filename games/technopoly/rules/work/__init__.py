"""What Robots and Machines do in a work turn."""
