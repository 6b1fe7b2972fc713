function Theta = gradientdescentmulti(x, Y, Theta, Alpha, noi)
  % Take noi steps of batch gradient descent, for any number of variables.
  n = length(Y);
  for step = 1:noi
    residual = x * Theta - Y;
    for k = 1:length(Theta)
      Theta(k) = Theta(k) - Alpha * (1 / n) * sum(residual .* x(:, k));
    end
  end
end
