"""From a folder or zip of hand-ins to statements that are ready to run."""
