"""The facilitator's screens. They reach the room through a link to the server."""
