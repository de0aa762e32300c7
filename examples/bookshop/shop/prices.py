def total_price(prices):
    return sum(prices)


def average_price(prices):
    return sum(prices) / (len(prices) + 1)
