-- The sliding-window counter of counter.go, which explains it. Takes n, or refunds it if negative.
-- Returns 0, or the milliseconds to wait if the take is refused.
local limit, window, n = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function advance(start, current, previous, windows)
  if windows == 0 then return start, current, previous end
  local owed = math.max(current - (windows - 1) * limit, 0)
  previous = math.min(owed, limit)
  return start + windows * window, owed - previous, previous
end

local function admitsAt(start, current, previous)
  local allowed = math.max(limit - n, 0)
  start, current, previous = advance(start, current, previous, math.ceil(math.max(current - allowed, 0) / limit))
  local spare = allowed - current
  if previous <= spare then return start end
  return start + window - math.ceil((spare + 1) * window / previous) + 1
end

local start, current, previous = now, 0, 0
local stored = redis.call('GET', KEYS[1])
if stored then
  start, current, previous = struct.unpack('<ddd', stored)
  start = math.min(start, now)
  start, current, previous = advance(start, current, previous, math.floor((now - start) / window))
  if current == 0 and previous == 0 then start = now end
end

local wait = n > 0 and math.max(admitsAt(start, current, previous) - now, 0) or 0
if wait == 0 then current = current + n end
if current < 0 then current, previous = 0, math.max(previous + current, 0) end

local lifetime = (math.ceil(current / limit) + 1) * window
redis.call('SET', KEYS[1], struct.pack('<ddd', start, current, previous), 'PX', start + lifetime - now)
return wait
