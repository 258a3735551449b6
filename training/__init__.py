"""Everything that builds: models, evaluations, alerts and topics."""
