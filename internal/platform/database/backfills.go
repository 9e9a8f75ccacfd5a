package database

// backfills are the migrations in Go. Like those in SQL, they are never removed or reordered once released.
var backfills = []backfill{}
