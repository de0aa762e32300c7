import { listing } from './listing';

/** A Python checkout. Its bugs: the coupon arithmetic, the free-shipping boundary, and overselling. */
export const shop = () => listing`
=== README.md
# Corner shop

Checkout logic for a small web shop. Try it with: python3 main.py
=== requirements.txt
requests==2.31.0
pytest==8.1.1
=== main.py
from shop.cart import Cart
from shop.receipt import render

cart = Cart()
cart.add("mug", 8.0, 2)
cart.add("tea", 4.5)
print(render(cart))
=== shop/__init__.py
=== shop/cart.py
class Cart:
    def __init__(self):
        self.items = {}

    def add(self, name, price, quantity=1):
        _, held = self.items.get(name, (price, 0))
        self.items[name] = (price, held + quantity)

    def subtotal(self):
        return sum(price * quantity for price, quantity in self.items.values())
=== shop/coupons.py
PERCENT_OFF = {"WELCOME": 10, "SUMMER": 25}


def apply_coupon(amount, code):
    """Return the amount after the coupon's percentage discount."""
    percent = PERCENT_OFF.get(code, 0)
    return round(amount - percent, 2)
=== shop/shipping.py
FREE_FROM = 50
FLAT_RATE = 4.95


def shipping_cost(subtotal):
    if subtotal > FREE_FROM:
        return 0
    return FLAT_RATE
=== shop/tax.py
VAT_RATE = 0.19


def calc_tax(amount):
    return round(amount * VAT_RATE, 2)
=== shop/inventory.py
STOCK = {"mug": 12, "tea": 40, "kettle": 3}


def reserve(name, quantity):
    STOCK[name] -= quantity
    return STOCK[name]
=== shop/receipt.py
from shop.shipping import shipping_cost
from shop.tax import calc_tax


def render(cart):
    subtotal = cart.subtotal()
    lines = [f"{quantity} x {name}" for name, (_, quantity) in cart.items.items()]
    total = subtotal + calc_tax(subtotal) + shipping_cost(subtotal)
    lines.append(f"Total: {total:.2f}")
    lines.append("Thank you for your purchace!")
    return "\n".join(lines)
=== shop/old_checkout.py
def checkout_v1(prices):
    return sum(prices)
=== tests/test_tax.py
from shop.tax import calc_tax


def test_nothing_is_due_on_zero():
    assert calc_tax(0) == 0
`;
