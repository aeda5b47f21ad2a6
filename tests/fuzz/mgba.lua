-- As much of mGBA's scripting API as the bridge script uses, with no game, file or socket behind it.
-- Returns a function that loads the script afresh, sends it `bytes` in pieces, one to a frame, and then hangs up.

local source, on_line = ...
local SPARE_FRAMES = 40

local function nothing() end
local function yes() return true end
local function zeros(_, _, length) return ("\0"):rep(math.min(length, 16)) end

if on_line then
  local seen = {}
  debug.sethook(function(_, line)
    if debug.getinfo(2, "S").source == "=bridge" then seen[line] = (seen[line] or 0) + 1 end
  end, "l")
  local report = on_line
  on_line = function()
    for line, times in pairs(seen) do report(line, times) end
    seen = {}
  end
end

return function(bytes, piece_bytes)
  local arrived, sent, keys = "", {}, 0
  local knocking, gone, closed = true, false, false
  local on_frame

  local connection = { _s = { select = function() return 0 end } }
  function connection:hasdata() return gone or #arrived > 0 end
  function connection:close() closed = true end
  function connection:receive()
    local piece = arrived
    arrived = ""
    return not gone and piece or nil
  end
  function connection:send(output, first, last)
    sent[#sent + 1] = output:sub(first, last)
    return last
  end

  local listener = { listen = nothing, hasdata = function() return knocking end }
  function listener:accept()
    knocking = false
    return connection
  end

  local file = { write = yes, close = yes, read = function() return "picture" end }
  assert(load(source, "=bridge", "t", setmetatable({
    C = { PLATFORM = { GBA = 0 }, CHECKSUM = { CRC32 = 0 } },
    callbacks = { add = function(_, event, callback) on_frame = event == "frame" and callback or on_frame end },
    console = { log = nothing, warn = nothing, error = error },
    io = { open = function() return file end },
    os = { time = os.time, remove = yes, tmpname = function() return "scratch" end },
    socket = { bind = function() return listener end, ERRORS = {} },
    emu = {
      checksum = function() return "\0\0\0\1" end,
      loadSaveFile = yes,
      loadStateBuffer = function(_, state) return state == "state" end,
      memory = { cart0 = { readRange = zeros } },
      platform = function() return 0 end,
      readRange = zeros,
      reset = nothing,
      romSize = function() return 32768 end,
      saveStateBuffer = function() return "state" end,
      screenshot = nothing,
      setKeys = function(_, held) keys = held end,
      write8 = nothing,
    },
  }, { __index = _G })))()

  for at = 1, #bytes, piece_bytes do
    arrived = arrived .. bytes:sub(at, at + piece_bytes - 1)
    on_frame()
  end
  for _ = 1, SPARE_FRAMES do on_frame() end
  gone = true
  on_frame()
  if on_line then on_line() end
  return table.concat(sent), keys, closed
end
