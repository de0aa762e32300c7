export type Edit = { file: string; append: string } | { file: string; find: string; replace: string };

export interface Feature {
  id: string;
  text: string;
  /** Python that fails unless the feature works, and what was there before still does. */
  assertions: string;
  /** The reference solution. */
  edits: Edit[];
}

const append = (file: string, code: string): Edit => ({ file: `django/${file}`, append: `\n\n${code}\n` });
const replace = (file: string, find: string, text: string): Edit => ({ file: `django/${file}`, find, replace: text });
const insertBefore = (file: string, find: string, text: string): Edit => replace(file, find, text + find);

export const FEATURES: Feature[] = [
  {
    id: 'feature-too-many-requests',
    text: 'Add an HttpResponseTooManyRequests class with status 429, like HttpResponseGone, and export it from django.http.',
    assertions: `
from django import http
response = http.HttpResponseTooManyRequests("slow down")
assert (response.status_code, response.content) == (429, b"slow down")
assert "HttpResponseTooManyRequests" in http.__all__
assert http.HttpResponseGone().status_code == 410`,
    edits: [
      append('http/response.py', 'class HttpResponseTooManyRequests(HttpResponse):\n    status_code = 429'),
      insertBefore('http/__init__.py', '    JsonResponse,\n', '    HttpResponseTooManyRequests,\n'),
      insertBefore('http/__init__.py', '    "JsonResponse",\n', '    "HttpResponseTooManyRequests",\n'),
    ],
  },
  {
    id: 'feature-initials-filter',
    text: 'I want a function initials(name) in django/utils/text.py that turns "ada king lovelace" into "AKL", and a built-in template filter of the same name that uses it.',
    assertions: `
from django.utils.text import initials
assert initials("ada king lovelace") == "AKL"
assert render("{{ name|initials }} {{ name|slugify }}", name="Grace hopper") == "GH grace-hopper"`,
    edits: [
      append('utils/text.py', 'def initials(name):\n    return "".join(word[0].upper() for word in name.split())'),
      insertBefore('template/defaultfilters.py', 'from django.utils.text import wrap\n', 'from django.utils.text import initials as _initials\n'),
      append('template/defaultfilters.py', '@register.filter\n@stringfilter\ndef initials(value):\n    return _initials(value)'),
    ],
  },
  {
    id: 'feature-permissions-policy',
    text: 'New setting SECURE_PERMISSIONS_POLICY, None by default in the global settings. When it is set, SecurityMiddleware should send its value as the Permissions-Policy header.',
    assertions: `
from django.conf import global_settings
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware
respond = lambda: SecurityMiddleware(lambda request: HttpResponse())(request)
assert global_settings.SECURE_PERMISSIONS_POLICY is None
assert "Permissions-Policy" not in respond()
with override_settings(SECURE_PERMISSIONS_POLICY="camera=()"):
    assert respond()["Permissions-Policy"] == "camera=()"
    assert respond()["Referrer-Policy"] == "same-origin"`,
    edits: [
      insertBefore('conf/global_settings.py', 'SECURE_REDIRECT_EXEMPT = []\n', 'SECURE_PERMISSIONS_POLICY = None\n'),
      insertBefore(
        'middleware/security.py',
        '        if self.content_type_nosniff:\n',
        '        if policy := settings.SECURE_PERMISSIONS_POLICY:\n            response.headers.setdefault("Permissions-Policy", policy)\n\n',
      ),
    ],
  },
  {
    id: 'feature-hex-color-field',
    text: 'Please add validate_hex_color to the core validators (a # and exactly six hex digits, in either case), and a form field forms.HexColorField that uses it the way SlugField uses validate_slug.',
    assertions: `
from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_hex_color
validate_hex_color("#00ffAA")
assert forms.HexColorField().clean("#12abEF") == "#12abEF"
for wrong in ["00ffaa", "#fff", "#00ffaa0", "#00ffag"]:
    assert raises(ValidationError, validate_hex_color, wrong)
    assert raises(ValidationError, forms.HexColorField().clean, wrong)
assert forms.SlugField().clean("a-b") == "a-b"`,
    edits: [
      append('core/validators.py', 'validate_hex_color = RegexValidator(r"^#[0-9a-fA-F]{6}\\Z")'),
      insertBefore('forms/fields.py', '    "IntegerField",\n', '    "HexColorField",\n'),
      append('forms/fields.py', 'class HexColorField(CharField):\n    default_validators = [validators.validate_hex_color]'),
    ],
  },
  {
    id: 'feature-conflict-exception',
    text: 'Add an exception Conflict to django.core.exceptions. When a view raises it, response_for_exception should answer with status 409.',
    assertions: `
from django.core.exceptions import Conflict, PermissionDenied
from django.core.handlers.exception import response_for_exception
urlpatterns = []
with override_settings(ROOT_URLCONF="__main__"):
    assert response_for_exception(request, Conflict("taken")).status_code == 409
    assert response_for_exception(request, PermissionDenied()).status_code == 403`,
    edits: [
      append('core/exceptions.py', 'class Conflict(Exception):\n    """The request conflicts with the state of the resource."""'),
      insertBefore('core/handlers/exception.py', '    PermissionDenied,\n', '    Conflict,\n'),
      replace('core/handlers/exception.py', 'import Http404\n', 'import Http404, HttpResponse\n'),
      insertBefore(
        'core/handlers/exception.py',
        '    elif isinstance(exc, PermissionDenied):\n',
        '    elif isinstance(exc, Conflict):\n        response = HttpResponse(status=409)\n\n',
      ),
    ],
  },
  {
    id: 'feature-hex-function',
    text: 'we need a Hex database function (SQL HEX) next to Reverse and the other text functions, importable from django.db.models.functions',
    assertions: `
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Hex, Upper
from django.db.models.sql import Query
def evaluate(expression):
    query = Query(None)
    sql, parameters = query.get_compiler(connection=connection).compile(expression.resolve_expression(query))
    return connection.cursor().execute(f"SELECT {sql}", parameters).fetchone()[0]
assert evaluate(Hex(Value("abc"))) == "616263"
assert evaluate(Upper(Value("abc"))) == "ABC"`,
    edits: [
      append('db/models/functions/text.py', 'class Hex(Transform):\n    function = "HEX"\n    lookup_name = "hex"'),
      insertBefore('db/models/functions/__init__.py', '    Left,\n', '    Hex,\n'),
      insertBefore('db/models/functions/__init__.py', '    "Left",\n', '    "Hex",\n'),
    ],
  },
  {
    id: 'feature-critical-messages',
    text: 'The messages framework stops at ERROR. Add a CRITICAL level (50, with the tag "critical") and a messages.critical() shortcut like messages.error().',
    assertions: `
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
request._messages = CookieStorage(request)
messages.critical(request, "down")
messages.error(request, "slow")
assert messages.CRITICAL == 50
assert [(m.level, m.level_tag, m.message) for m in request._messages] == [(50, "critical", "down"), (40, "error", "slow")]`,
    edits: [
      replace('contrib/messages/constants.py', 'ERROR = 40\n', 'ERROR = 40\nCRITICAL = 50\n'),
      replace('contrib/messages/constants.py', 'ERROR: "error",\n', 'ERROR: "error",\n    CRITICAL: "critical",\n'),
      insertBefore('contrib/messages/api.py', '    "MessageFailure",\n', '    "critical",\n'),
      append(
        'contrib/messages/api.py',
        'def critical(request, message, extra_tags="", fail_silently=False):\n    add_message(request, constants.CRITICAL, message, extra_tags, fail_silently)',
      ),
    ],
  },
  {
    id: 'feature-remaining-pages',
    text: "Give the paginator's Page a method remaining_pages() that says how many pages come after it. ListView should put that number in its context as remaining_pages, or 0 when it does not paginate.",
    assertions: `
from django.core.paginator import Paginator
from django.views.generic import ListView
items = list(range(10))
assert [Paginator(items, 3).page(number).remaining_pages() for number in (1, 4)] == [3, 0]
def context(**options):
    return ListView.as_view(queryset=items, template_name="list.html", **options)(request, page=2).context_data
assert context(paginate_by=3)["remaining_pages"] == 2
assert context(paginate_by=3)["object_list"] == [3, 4, 5]
assert context()["remaining_pages"] == 0`,
    edits: [
      insertBefore(
        'core/paginator.py',
        '    def has_other_pages(self):\n',
        '    def remaining_pages(self):\n        return self.paginator.num_pages - self.number\n\n',
      ),
      insertBefore('views/generic/list.py', '"page_obj": page,\n', '"remaining_pages": page.remaining_pages(),\n                '),
      insertBefore('views/generic/list.py', '"page_obj": None,\n', '"remaining_pages": 0,\n                '),
    ],
  },
  {
    id: 'feature-slug-separator',
    text: 'Slugs always come out with hyphens. Let slugify() take a keyword argument separator (default "-"), and let the template filter pass one on, as in {{ title|slugify:"_" }}.',
    assertions: `
from django.utils.text import slugify
assert slugify(" Hello, big World ") == "hello-big-world"
assert slugify(" Hello, big World ", separator="_") == "hello_big_world"
assert slugify("Ça va", True) == "ça-va"
assert render('{{ title|slugify:"_" }} {{ title|slugify }}', title="A b c") == "a_b_c a-b-c"`,
    edits: [
      replace('utils/text.py', 'def slugify(value, allow_unicode=False):', 'def slugify(value, allow_unicode=False, separator="-"):'),
      replace('utils/text.py', '.strip("-_")', '.strip("-_").replace("-", separator)'),
      replace('template/defaultfilters.py', 'def slugify(value):', 'def slugify(value, separator="-"):'),
      replace('template/defaultfilters.py', 'return _slugify(value)', 'return _slugify(value, separator=separator)'),
    ],
  },
  {
    id: 'feature-see-other',
    text: 'Add HttpResponseSeeOther, a redirect with status 303, and export it from django.http. The redirect() shortcut should return one when called with see_other=True.',
    assertions: `
from django.http import HttpResponseSeeOther
from django.shortcuts import redirect
urlpatterns = []
with override_settings(ROOT_URLCONF="__main__"):
    response = redirect("/done/", see_other=True)
    assert isinstance(response, HttpResponseSeeOther)
    assert (response.status_code, response["Location"]) == (303, "/done/")
    assert [redirect("/done/", permanent=flag).status_code for flag in (False, True)] == [302, 301]`,
    edits: [
      append('http/response.py', 'class HttpResponseSeeOther(HttpResponseRedirectBase):\n    status_code = 303'),
      insertBefore('http/__init__.py', '    HttpResponseServerError,\n', '    HttpResponseSeeOther,\n'),
      insertBefore('http/__init__.py', '    "HttpResponseServerError",\n', '    "HttpResponseSeeOther",\n'),
      replace('shortcuts.py', '    HttpResponseRedirect,\n', '    HttpResponseRedirect,\n    HttpResponseSeeOther,\n'),
      replace('shortcuts.py', 'preserve_request=False, **kwargs', 'preserve_request=False, see_other=False, **kwargs'),
      insertBefore(
        'shortcuts.py',
        '    redirect_class = (\n',
        '    if see_other:\n        return HttpResponseSeeOther(resolve_url(to, *args, **kwargs))\n',
      ),
    ],
  },
];
