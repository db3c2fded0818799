//! Reads card data, spreadsheets and deck lists for rift.
