"""Gathering news: the fetcher, feeds, social accounts and archives."""
