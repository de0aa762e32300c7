import { listing } from './listing';

/** Server scripts, settings and logs. Its bug: the backup script breaks on names with spaces. */
export const ops = () => listing`
=== README.md
# Operations

Scripts and settings for our servers.
=== scripts/backup.sh
#!/bin/bash
# Usage: backup.sh FILE
set -e
mkdir -p backups
cp $1 backups/
echo "saved $1"
=== scripts/disk_alert.sh
#!/bin/bash
THRESHOLD=90
used=$(df --output=pcent / | tail -1 | tr -dc 0-9)
if [ "$used" -gt "$THRESHOLD" ]; then
  echo "Disk almost full"
fi
=== scripts/rotate.sh
#!/bin/bash
# Compresses logs older than a week.
find logs -name '*.log' -mtime +7 -exec gzip {} \;
=== config/staging.yaml
database:
  host: db-old.internal
  pool: 5
debug: true
=== config/production.yaml
database:
  host: db-old.internal
  pool: 20
debug: false
=== config/worker.ini
[queue]
name = emails
retries = 3

[storage]
host = db-old.internal
timeout = 30
=== docker-compose.yml
services:
  web:
    image: nginx:1.25
    ports:
      - "8080:80"
  cache:
    image: redis:6
=== logs/app.log
09:00:01 INFO service started
09:02:13 ERROR payment gateway timed out
09:02:40 INFO retry succeeded
09:15:07 WARN slow query
09:31:55 ERROR mail queue is full
09:40:00 INFO health check passed
10:05:21 ERROR certificate expired
=== incidents/january.md
# January outage

The site was down for 40 minutes because a TLS certificate expired.
Renewal is now automatic.
=== incidents/april.md
# April outage

Uploads failed for two hours because the disk filled up.
Old files are now purged nightly.
=== incidents/august.md
# August outage

Nobody could sign in for 15 minutes because of a typo in a DNS record.
Such changes now need a review.
=== tmp/upload-1.tmp
partial
=== tmp/upload-2.tmp
partial too
=== tmp/keep.txt
This folder must exist for uploads to work.
`;
