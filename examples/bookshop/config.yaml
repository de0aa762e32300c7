name: bookshop
port: 3000
currency: EUR
