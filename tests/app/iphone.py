"""What makes a computer's browser pass for an iPhone's."""

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)
INSTALLED = "navigator.standalone = true;"
# It takes what it is given, unless a `refusal` is set, which holds for one time.
SHARE_SHEET = """
  Object.assign(window, { shared: [], refusal: null });
  navigator.share = async (what) => {
    const name = refusal;
    refusal = null;
    if (name) throw new DOMException("", name);
    shared.push(what);
  };
"""
# For the worker. As in Safari, opening the database again is no cure.
LOSE_THE_DATABASE = """() => {
  IDBDatabase.prototype.transaction = IDBFactory.prototype.open = () => {
    throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
  };
}"""
