import { listing } from './listing';

/** A Python forecast client. Its bugs: the cache never expires, and a missing wind field crashes the parser. */
export const weather = () => listing`
=== pyproject.toml
[project]
name = "skycast"
version = "2.0.3"
requires-python = ">=3.9"
dependencies = ["httpx"]
=== README.md
# Skycast

Fetches and formats weather forecasts.
=== settings.json
{
  "city": "Oslo",
  "units": "metric",
  "alerts": { "frost": true, "storm": false }
}
=== skycast/__init__.py
=== skycast/client.py
BASE_URL = "https://weather.example.com/v1"
TIMEOUT_SECONDS = 17


def forecast_url(city):
    return f"{BASE_URL}/forecast?city={city}"
=== skycast/cache.py
import time

TTL_SECONDS = 600
_entries = {}


def put(key, value):
    _entries[key] = (time.time(), value)


def get(key):
    if key not in _entries:
        return None
    stored_at, value = _entries[key]
    return value
=== skycast/parser.py
def parse_report(raw):
    return {"temp": float(raw["temp"]), "wind": float(raw["wind"])}
=== skycast/units.py
def k2c(kelvin):
    return round(kelvin - 273.15, 1)


def ms_to_kmh(speed):
    return round(speed * 3.6, 1)
=== skycast/display.py
from skycast.units import k2c, ms_to_kmh


def headline(report):
    print("DEBUG", report)
    return f"{k2c(report['temp'])} C, wind {ms_to_kmh(report['wind'])} km/h"
=== skycast/alerts.py
from skycast.units import k2c


def frost_warning(report):
    print("DEBUG checking frost")
    return k2c(report["temp"]) <= 0
=== data/stations.json
[
  { "id": "OSL", "name": "Oslo", "altitude": 94 },
  { "id": "BGO", "name": "Bergen", "altitude": 12 },
  { "id": "RRS", "name": "Roros", "altitude": 628 }
]
=== docs/install.md
# Installing

Install with pip. Python 3.9 or newer is needed.
=== docs/offline.md
# Working offline

Without a network, Skycast shows the last forecast that it saw, marked as stale.
`;
