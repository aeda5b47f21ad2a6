-- Lets linkcable play the game that is open in mGBA 0.10 or later.
-- Load it with Tools > Scripting, then File > Load script.

-- Where to listen. Whoever can reach this address can control the game, so change HOST only on a network you trust.
local HOST = "127.0.0.1"
local PORT = 1337

-- A command ends with "|": `A 10|`, `A,B,START,SELECT 1|`, `SCREENSHOT 1|`. Each gets one reply when it is over:
-- `OK` or `ERROR`, a space, the body's length, a newline, the body. docs/desktop-mgba.md lists the commands.

local PROTOCOL = 1
local MAX_HOLD_FRAMES = 36000
local MAX_LOCKSTEP_MS = 10000
local MAX_READ_BYTES = 1 << 20
local MAX_INPUT_BYTES = 4 << 20
local SEND_SECONDS = 10
local BUTTONS = { A = 1, B = 2, SELECT = 4, START = 8, RIGHT = 16, LEFT = 32, UP = 64, DOWN = 128, R = 256, L = 512 }
local STATE_PICTURE, STATE_BATTERY, STATE_CLOCK = 1, 2, 8
local WHOLE_STATE = STATE_PICTURE | STATE_BATTERY | STATE_CLOCK

local listener
local client -- One at a time.
local game = {} -- What is known of the open game.

-- Files and bytes

local function scratch_path()
  local path = os.tmpname()
  -- Some Windows builds name a file in the drive's root, where only an administrator may write.
  return path:sub(1, 1) == "\\" and os.getenv("TEMP") .. path or path
end

local function from_hex(text)
  assert(#text % 2 == 0 and not text:find("%X"), "expected pairs of hex digits")
  return (text:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end

local function number(text, least, most)
  local value = math.tointeger(tonumber(text or "") or 0.5)
  assert(value and value >= least and value <= most, ("expected a number from %d to %d"):format(least, most))
  return value
end

-- Lua's only way to the battery save is the extra record that holds it in a state.
local function battery()
  local BATTERY_TAG = 2
  local state = emu:saveStateBuffer(STATE_BATTERY)
  local machine_bytes = emu:platform() == C.PLATFORM.GBA and 0x61000 or 0x11800
  for header = machine_bytes + 1, #state - 15, 16 do
    local tag, size, offset = string.unpack("<I4I4I8", state, header)
    if tag == BATTERY_TAG then return state:sub(offset + 1, offset + size) end
    if tag == 0 then break end
  end
  return ""
end

-- From now on the game saves to a scratch file, and the player's own save file stays as it is.
local function insert_battery(bytes)
  if not game.own_battery then
    game.own_battery = battery()
    console:warn("linkcable: in-game saves now go to the session. Open the game again to get back to your own save.")
  end
  local path = scratch_path()
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
  assert(emu:loadSaveFile(path, false), "mGBA refuses this game save")
  -- Windows can remove a file only once mGBA has let go of it.
  if game.scratch then os.remove(game.scratch) end
  game.scratch = not os.remove(path) and path
end

-- Commands. Each returns the body of its reply, or raises an error.

local commands = {}

function commands.HELLO()
  local checksum = string.unpack(">I4", emu:checksum(C.CHECKSUM.CRC32))
  return ("linkcable %d %d %d %s"):format(PROTOCOL, emu:romSize(), checksum, game.owner or "nobody")
end

function commands.OWNER(name)
  game.owner = name
end

function commands.LOCKSTEP(milliseconds)
  client.lockstep_ms = number(milliseconds, 0, MAX_LOCKSTEP_MS)
end

function commands.SCREENSHOT()
  local path = scratch_path()
  emu:screenshot(path)
  local file = assert(io.open(path, "rb"))
  local png = file:read("a")
  file:close()
  os.remove(path)
  return png
end

function commands.ROM(offset, length)
  offset = number(offset, 0, emu:romSize())
  return emu.memory.cart0:readRange(offset, number(length, 1, math.min(MAX_READ_BYTES, emu:romSize() - offset)))
end

function commands.READ(address, length)
  return emu:readRange(number(address, 0, 0x0FFFFFFF), number(length, 1, MAX_READ_BYTES))
end

function commands.WRITE(address, hex)
  address = number(address, 0, 0x0FFFFFFF)
  local bytes = from_hex(hex or "")
  for i = 1, #bytes do emu:write8(address + i - 1, bytes:byte(i)) end
end

function commands.STATE()
  return emu:saveStateBuffer(WHOLE_STATE)
end

function commands.LOAD(hex)
  local state, before = from_hex(hex or ""), commands.STATE()
  if not game.own_battery then insert_battery(battery()) end
  if not emu:loadStateBuffer(state, WHOLE_STATE) then
    emu:loadStateBuffer(before, WHOLE_STATE) -- mGBA takes the battery save even from a state that it refuses.
    error("mGBA refuses this state")
  end
  emu:setKeys(0)
end

commands.BATTERY = battery

function commands.OWNBATTERY()
  return game.own_battery or battery()
end

function commands.RESET()
  emu:reset()
end

function commands.INSERT(hex)
  insert_battery(from_hex(hex or ""))
  emu:reset()
end

local function start_hold(names, frames)
  local keys = 0
  if names ~= "WAIT" then
    for name in (names .. ","):gmatch("(.-),") do
      keys = keys | assert(BUTTONS[name], ("no such command or button: %q"):format(name:sub(1, 20)))
    end
  end
  client.frames_left = number(frames, 1, MAX_HOLD_FRAMES)
  emu:setKeys(keys)
end

-- The connection

local function framed(status, body)
  return ("%s %d\n"):format(status, #body) .. body
end

-- mGBA 0.10 closes a socket again when it is collected, and by then its number may belong to the next client.
local never_collected = {}

local function close(connection)
  connection:close()
  table.insert(never_collected, connection)
end

local function hang_up()
  if not client then return end
  if client.frames_left > 0 and emu then emu:setKeys(0) end
  close(client.socket)
  client = nil
end

-- Takes all that has arrived. A client that has gone takes its commands with it, so that none is played late.
local function receive()
  while client and client.socket:hasdata() do
    local bytes = client.socket:receive(1 << 16)
    if not bytes or #client.input + #bytes > MAX_INPUT_BYTES then return hang_up() end
    client.input = client.input .. bytes
  end
end

-- Replies go out together: a second small write would wait for the first to be acknowledged.
local function flush()
  local output, deadline = table.concat(client.output), os.time() + SEND_SECONDS
  client.output = {}
  local sent = 0
  while sent < #output do
    receive() -- Writing to a closed socket would end mGBA with a signal.
    if not client then return end
    local last, problem = client.socket:send(output, sent + 1, math.min(#output, sent + (1 << 18)))
    if os.time() > deadline or (not last and problem ~= socket.ERRORS.AGAIN) then return hang_up() end
    sent = last or sent
  end
end

local function obey(command)
  local words = {}
  for word in command:gmatch("%S+") do words[#words + 1] = word end
  local name = (words[1] or ""):upper()
  local ok, body = pcall(function()
    if commands[name] then return commands[name](words[2], words[3]) end
    assert(#words <= 2, "expected buttons and frames, as in A,B 10")
    start_hold(name, words[2])
  end)
  client.in_lockstep = client.lockstep_ms > 0
  if not ok then
    table.insert(client.output, framed("ERROR", (tostring(body):gsub("^.-:%d+: ", ""))))
  elseif client.frames_left == 0 then
    table.insert(client.output, framed("OK", body or ""))
  end
end

local function next_command()
  local bar = client.input:find("|", 1, true)
  if not bar then return nil end
  local command = client.input:sub(1, bar - 1)
  client.input = client.input:sub(bar + 1)
  return command
end

-- In lockstep, the game stands still for a while after each reply, so that no frame passes between two commands.
local function await_more()
  flush()
  if not client or not client.in_lockstep then return false end
  client.in_lockstep = client.input:find("|", 1, true) or client.socket._s:select(client.lockstep_ms) > 0
  return client.in_lockstep
end

local function serve()
  if client.frames_left > 0 then
    client.frames_left = client.frames_left - 1
    if client.frames_left > 0 then return end
    emu:setKeys(0)
    table.insert(client.output, framed("OK", ""))
  end
  while client and client.frames_left == 0 do
    -- Any web page can make a browser send a request here, with commands in its path or body.
    if client.input:find("^%u+ /") then return hang_up() end
    local command = next_command()
    if command then obey(command) elseif await_more() then receive() else return end
  end
  if client then flush() end
end

local function accept()
  while listener:hasdata() do
    local connection = listener:accept()
    if not connection then return end
    receive()
    if client then
      connection:send(framed("ERROR", "another server is connected to it"))
      close(connection)
    else
      client = { socket = connection, input = "", output = {}, frames_left = 0, lockstep_ms = 0 }
    end
  end
end

local function on_frame()
  accept()
  receive()
  if client then serve() end
end

local function on_other_game()
  hang_up()
  game = {}
end

local problem
listener, problem = socket.bind(HOST, PORT)
if listener then problem = select(2, listener:listen(16)) end
if problem then
  console:error(("linkcable: can't listen on %s:%d (%s). Is the script loaded already?"):format(HOST, PORT, problem))
  return
end
callbacks:add("frame", on_frame)
callbacks:add("start", on_other_game)
callbacks:add("shutdown", on_other_game)
console:log(("linkcable: listening on %s:%d"):format(HOST, PORT))
