import { listing } from './listing';

/** A bakery's static site. Its bugs: a dead link on the home page, and a lax email check. */
export const site = () => listing`
=== index.html
<!doctype html>
<html lang="en">
<head><title>Crumb Bakery</title><link rel="stylesheet" href="css/style.css"></head>
<body>
  <nav><a href="menu.html">Menu</a> <a href="contacts.html">Contact</a></nav>
  <h1>Fresh bread every morning</h1>
  <footer>&copy; 2023 Crumb Bakery</footer>
</body>
</html>
=== menu.html
<!doctype html>
<html lang="en">
<head><title>Menu</title><link rel="stylesheet" href="css/style.css"></head>
<body>
  <ul>
    <li>Sourdough - 5.20</li>
    <li>Croissant - 2.10</li>
    <li>Cinnamon bun - 3.40</li>
  </ul>
  <footer>&copy; 2023 Crumb Bakery</footer>
</body>
</html>
=== contact.html
<!doctype html>
<html lang="en">
<head><title>Contact</title><link rel="stylesheet" href="css/style.css"></head>
<body>
  <p>Open Tuesday to Sunday, 7:00 to 15:00. Phone: 555-0142.</p>
  <form><input name="email"><button>Send</button></form>
  <script src="js/form.js"></script>
  <footer>&copy; 2023 Crumb Bakery</footer>
</body>
</html>
=== css/style.css
body {
  font-family: Georgia, serif;
  background: #fffaf0;
}

h1 {
  color: brown;
  font-size: 32px;
}

footer {
  color: gray;
  font-size: 12px;
}
=== css/unused.css
.banner { display: none; }
=== js/form.js
function isValidEmail(value) {
  return value.length > 0;
}

document.querySelector('form').addEventListener('submit', (event) => {
  if (!isValidEmail(event.target.email.value)) event.preventDefault();
});
=== robots.txt
User-agent: *
Disallow:
=== reviews/one.txt
The sourdough is the best in town. I come back for it every week.
=== reviews/two.txt
Lovely staff, but the queue on Saturday took half an hour.
=== reviews/three.txt
Good cakes. Sadly there is no parking anywhere near.
`;
