"""Vocabularies as files, and archives that are tagged from one."""
