import { readFileSync } from 'node:fs';
import path from 'node:path';
import { listFiles } from '../../judge/workspace';
import { unpackedPackages } from '../../python';
import type { Files, Outcome } from '../types';

const TRANSLATION_OR_BINARY = /\.(po|mo|gz)$/;

const SET_UP = `
import sys
sys.path.append(sys.argv[1])
import django
from django.conf import settings
settings.configure(
    USE_I18N=False,
    SECRET_KEY="bench",
    ALLOWED_HOSTS=["*"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
)
django.setup()
from django.template import Context, Engine
from django.test import RequestFactory, override_settings

request = RequestFactory().get("/")

def render(source, **context):
    return Engine().from_string(source).render(Context(context))

def raises(kind, function, *args):
    try:
        function(*args)
    except kind:
        return True
    return False
`;

/** Django's source without its translations: over a thousand files. */
export function djangoFiles(): Files {
  const folder = unpackedPackages('django', ['Django==5.2.7']);
  const files = listFiles(folder, 'django').filter((file) => !TRANSLATION_OR_BINARY.test(file));
  return Object.fromEntries(files.map((file) => [file, readFileSync(path.join(folder, file), 'utf8')]));
}

/** Runs Python assertions against the workspace's Django. They may use what `SET_UP` defines. */
export function assertInDjango(outcome: Outcome, assertions: string): void {
  const dependencies = unpackedPackages('django-dependencies', ['asgiref==3.9.1', 'sqlparse==0.5.3']);
  const printed = outcome.run('python3', '-c', `${SET_UP}${assertions}\nprint("passed")`, dependencies);
  if (!printed.endsWith('passed\n')) throw new Error('The assertions did not run to their end.');
}
