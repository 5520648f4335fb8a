"""What every part of the domain is made of: values, events, refusals and words."""
