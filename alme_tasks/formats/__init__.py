"""Answer formats: what a trial asks for, which tools go, and how a reply becomes an outcome."""
